// The lane vocabulary against plain arithmetic. Like the rules, it is compiled per instruction set.
#pragma once

#include "lanes/numbers.h"
#include "lanes/transpose.h"

enum { ROUNDS = 200 };

static uint64_t dice;

// Half of the bytes are ones at which carries and signs change.
static bytes some_bytes(void) {
    static const uint8_t edges[] = {0, 0, 1, 127, 128, 254, 255, 255};
    bytes v = {0};
    for (int lane = 0; lane < LANES; lane++)
        v[lane] = roll(&dice, 2) ? edges[roll(&dice, sizeof edges)] : (uint8_t)roll(&dice, 256);
    return v;
}

static lane_set some_lanes(void) {
    return lanes_of(has(some_bytes(), 1));
}

static int bit_of(lane_set lanes, int lane) {
    return (int)(lanes >> lane & 1);
}

#define CHECK_LANES(vector, expected)                                                              \
    for (int lane = 0; lane < LANES; lane++)                                                       \
    CHECK_EQ((vector)[lane], (uint8_t)(expected))

#define CHECK_MASK(where, expected) CHECK_LANES(pick(where, 1, 0), (bool)(expected))

static void compare_as_unsigned(void) {
    const bytes a = some_bytes(), b = some_bytes();
    CHECK_MASK(eq(a, b), a[lane] == b[lane]);
    CHECK_MASK(ne(a, b), a[lane] != b[lane]);
    CHECK_MASK(le(a, b), a[lane] <= b[lane]);
    CHECK_MASK(ge(a, 128), a[lane] >= 128);
    CHECK_MASK(lt(a, b), a[lane] < b[lane]);
    CHECK_MASK(has(a, b), a[lane] & b[lane]);
    CHECK_MASK(nonzero(a), a[lane]);
    CHECK_LANES(least(a, b), a[lane] < b[lane] ? a[lane] : b[lane]);
    CHECK_LANES(most(a, b), a[lane] > b[lane] ? a[lane] : b[lane]);
}

static void read_bytes_as_signed(void) {
    const bytes a = some_bytes();
    const bytes b = some_bytes();
    CHECK_LANES(least_signed(a, b), (int8_t)a[lane] < (int8_t)b[lane] ? a[lane] : b[lane]);
    CHECK_MASK(is_negative(a), (int8_t)a[lane] < 0);
    CHECK_LANES(magnitude(a), __builtin_abs((int8_t)a[lane]));
    CHECK_LANES(sign(a), ((int8_t)a[lane] > 0) - ((int8_t)a[lane] < 0));
}

static void shift_each_byte_alone(void) {
    const bytes a = some_bytes();
    const int bits = (int)roll(&dice, 8);
    CHECK_LANES(shift_left(a, bits), a[lane] << bits);
    CHECK_LANES(shift_right(a, bits), a[lane] >> bits);
}

static void convert_between_masks_and_sets(void) {
    const int only = (int)roll(&dice, LANES);
    const lane_set lanes = some_lanes();
    CHECK_MASK(mask_of(only_lane(only)), lane == only);
    CHECK_MASK(mask_of(lanes), bit_of(lanes, lane));
    CHECK_EQ(lanes_of(mask_of(lanes)), lanes);
    for (int first = 0; first < 64; first += LANES)
        CHECK_MASK(mask_from(dice, first), bit_of(dice, first + lane));
    CHECK_EQ(lanes_of(~NO_LANES), first_lanes(LANES));
    CHECK(any(mask_of(only_lane(only))) && !any(NO_LANES));
}

static void assign_only_where_asked(void) {
    const bytes a = some_bytes(), b = some_bytes();
    const lane_set lanes = some_lanes();
    bytes assigned = a, sum = a, difference = a;
    set(assigned, mask_of(lanes), b);
    add(sum, mask_of(lanes), b);
    subtract(difference, mask_of(lanes), 3);
    bytes more = a, less = a;
    add(more, mask_of(lanes), 1);
    subtract(less, mask_of(lanes), 1);
    CHECK_LANES(more, a[lane] + bit_of(lanes, lane));
    CHECK_LANES(less, a[lane] - bit_of(lanes, lane));
    CHECK_LANES(pick(mask_of(lanes), a, 0), bit_of(lanes, lane) ? a[lane] : 0);
    CHECK_LANES(pick(mask_of(lanes), 0, b), bit_of(lanes, lane) ? 0 : b[lane]);
    CHECK_LANES(assigned, bit_of(lanes, lane) ? b[lane] : a[lane]);
    CHECK_LANES(sum, a[lane] + bit_of(lanes, lane) * b[lane]);
    CHECK_LANES(difference, a[lane] - bit_of(lanes, lane) * 3);
}

static void look_up_tables_of_each_size(void) {
    alignas(MAX_LANES) uint8_t table[1024];
    for (size_t i = 0; i < sizeof table; i++)
        table[i] = (uint8_t)roll(&dice, 256);
    const bytes low = some_bytes();
    CHECK_LANES(lookup(table, 16, low % 16), table[low[lane] % 16]);
    CHECK_LANES(lookup(table, 32, low % 32), table[low[lane] % 32]);
    CHECK_LANES(lookup(table, 64, low % 64), table[low[lane] % 64]);
#if HAVE_LOOKUP_1024
    const bytes high = some_bytes();
    CHECK_LANES(lookup_1024(table, high, low), table[high[lane] % 32 * 32 + low[lane] % 32]);
#endif
}

static void scale_signed_bytes_to_floats(void) {
    enum { COUNT = 2 * BUNDLE };
    const lane_set lanes = roll(&dice, 2) ? some_lanes() : first_lanes(LANES);
    bytes planes[COUNT], used_up[COUNT];
    for (int i = 0; i < COUNT; i++)
        planes[i] = used_up[i] = some_bytes();
    // Only rows that are aligned can go past the caches.
    enum { LONGEST = COUNT + MAX_LANES / sizeof(float) };
    const int length = roll(&dice, 2) ? LONGEST : COUNT + 1, offset = 4 * (int)roll(&dice, 2);
    alignas(MAX_LANES) float memory[(LANES + 1) * LONGEST] = {0};
    float *rows = memory + offset;
    planes_to_floats(used_up, COUNT, 0.25F, lanes, (uint8_t *)rows, length * sizeof *rows,
                     roll(&dice, 2));
    for (int lane = 0; lane < LANES; lane++)
        for (int i = 0; i < length; i++)
            CHECK_EQ(rows[lane * length + i] * 4,
                     bit_of(lanes, lane) && i < COUNT ? (int8_t)planes[i][lane] : 0);
}

static void load_four_bytes_of_each_lane(void) {
    uint8_t quads[LANES][4];
    for (int i = 0; i < 4; i++)
        store_bytes((uint8_t *)quads + i * LANES, some_bytes());
    bytes planes[4];
    load_quads(quads, planes);
    for (int i = 0; i < 4; i++)
        CHECK_LANES(planes[i], quads[lane][i]);
}

static void find_the_least_in_any_lane(void) {
    bytes v[4];
    uint32_t expected = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t smallest = (uint8_t)roll(&dice, 255);
        v[i] = most(some_bytes(), (uint8_t)(smallest + 1));
        v[i][roll(&dice, LANES)] = smallest;
        expected |= (uint32_t)smallest << 8 * i;
    }
    CHECK_EQ(least_of_each(v), expected);
}

static void draw_number(bytes number[4]) {
    for (int i = 0; i < 4; i++)
        store_bytes(&number[i], some_bytes());
}

#define VALUE(number) ((uint32_t)number_at_lane(DIGITS(number), lane))

static void compare_wide_numbers(void) {
    bytes a[4], b[4];
    draw_number(a);
    for (int i = 0; i < 4; i++)
        b[i] = pick(mask_of(some_lanes() & some_lanes()), some_bytes(), a[i]);
    const uint32_t limit = (uint32_t)number_at_lane(DIGITS(b), roll(&dice, LANES));
    CHECK_MASK(number_equals(DIGITS(a), b), VALUE(a) == VALUE(b));
    CHECK_MASK(number_at_least(DIGITS(a), b), VALUE(a) >= VALUE(b));
    CHECK_MASK(number_exceeds(DIGITS(a), limit), VALUE(a) > limit);
    CHECK_MASK(number_nonzero(a, 2), VALUE(a) & 0xFFFF);
}

static void carry_between_digits(void) {
    const bytes amount = some_bytes();
    const lane_set lanes = some_lanes();
    bytes a[4], more[4], less[4], sum[4];
    draw_number(a);
    for (int i = 0; i < 4; i++)
        more[i] = less[i] = sum[i] = a[i];
    number_increment(DIGITS(more), mask_of(lanes));
    number_decrement(DIGITS(less), mask_of(lanes));
    number_add(DIGITS(sum), amount);
    for (int lane = 0; lane < LANES; lane++) {
        CHECK_EQ(VALUE(more), VALUE(a) + bit_of(lanes, lane));
        CHECK_EQ(VALUE(less), VALUE(a) - bit_of(lanes, lane));
        CHECK_EQ(VALUE(sum), VALUE(a) + amount[lane]);
    }
}

static void xorshift_as_on_whole_words(void) {
    const lane_set lanes = some_lanes();
    bytes before[4], after[4];
    draw_number(before);
    memcpy(after, before, sizeof after);
    number_xorshift(after, mask_of(lanes));
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t r = VALUE(before);
        r ^= r << 13;
        r ^= r >> 17;
        r ^= r << 5;
        CHECK_EQ(VALUE(after), bit_of(lanes, lane) ? r : VALUE(before));
    }
}

static void transpose_only_what_is_asked(void) {
    enum { MOST = 3 * BUNDLE };
    const int count = BUNDLE + (int)roll(&dice, MOST - BUNDLE);
    const lane_set lanes = (lane_set[]){some_lanes(), only_lane(roll(&dice, LANES)),
                                        first_lanes(LANES)}[roll(&dice, 3)];
    bytes planes[MOST], back[MOST] = {0};
    uint8_t rows[LANES][MOST] = {0};
    for (int i = 0; i < MOST; i++)
        planes[i] = some_bytes();
    planes_to_rows(planes, count, lanes, rows[0], MOST);
    rows_to_planes(back, count, lanes, rows[0], MOST);
    for (int i = 0; i < MOST; i++) {
        CHECK_LANES(back[i], bit_of(lanes, lane) && i < count ? planes[i][lane] : 0);
        CHECK_LANES(back[i], rows[lane][i]);
    }
}

// The including file expands this after END_TARGET, since it runs on every processor.
#define LANE_TESTS(set)                                                                            \
    LANE_TEST(set, compare_as_unsigned)                                                            \
    LANE_TEST(set, read_bytes_as_signed)                                                           \
    LANE_TEST(set, shift_each_byte_alone)                                                          \
    LANE_TEST(set, convert_between_masks_and_sets)                                                 \
    LANE_TEST(set, assign_only_where_asked)                                                        \
    LANE_TEST(set, look_up_tables_of_each_size)                                                    \
    LANE_TEST(set, scale_signed_bytes_to_floats)                                                   \
    LANE_TEST(set, load_four_bytes_of_each_lane)                                                   \
    LANE_TEST(set, find_the_least_in_any_lane)                                                     \
    LANE_TEST(set, compare_wide_numbers)                                                           \
    LANE_TEST(set, carry_between_digits)                                                           \
    LANE_TEST(set, xorshift_as_on_whole_words)                                                     \
    LANE_TEST(set, transpose_only_what_is_asked)

#define LANE_TEST(set, check)                                                                      \
    TEST(lanes_##set##_##check) {                                                                  \
        if (!has_set(#set))                                                                        \
            SKIP("this processor lacks " #set);                                                    \
        for (int round = 0; round < ROUNDS; round++)                                               \
            check();                                                                               \
    }
