#include "arcade/observe/artwork.h"

// Odd, so that a sprite has a middle pixel to stand on and to turn around.
enum { SIZE_PX = 13, FRUITS_PER_SHEET = 4 };

// clang-format off
static const struct sprite pacmen = SPRITE(41,
    "....#####.... ....#####.... ....#####...."
    "..#########.. ..#########.. ..########..."
    ".###########. .###########. .########...."
    ".###########. .###########. .#######....."
    "############# ##########... #######......"
    "############# #######...... ######......."
    "############# #####........ #####........"
    "############# #######...... ######......."
    "############# ##########... #######......"
    ".###########. .###########. .#######....."
    ".###########. .###########. .########...."
    "..#########.. ..#########.. ..########..."
    "....#####.... ....#####.... ....#####....");

static const struct sprite ghost_bodies = SPRITE(27,
    "....#####.... ....#####...."
    "..#########.. ..#########.."
    ".###########. .###########."
    ".###########. .###########."
    "############# #############"
    "############# #############"
    "############# #############"
    "############# #############"
    "############# #############"
    "############# #############"
    "############# #############"
    "##.###.###.## .###.###.###."
    "#...#...#...# ..#...#...#..");

// By enum direction. Faces are centred on the body, so empty rows set their height on it.
static const struct sprite ghost_eyes = SPRITE(55,
    "............. ............. ............. ...bb...bb..."
    "....ww...ww.. ............. ..ww...ww.... ..wbbw.wbbw.."
    "...wwww.wwww. ...ww...ww... .wwww.wwww... ..wwww.wwww.."
    "...wwbb.wwbb. ..wwww.wwww.. .bbww.bbww... ..wwww.wwww.."
    "...wwbb.wwbb. ..wwww.wwww.. .bbww.bbww... ...ww...ww..."
    "....ww...ww.. ..wbbw.wbbw.. ..ww...ww.... ............."
    "............. ...bb...bb... ............. ............."
    "............. ............. ............. .............");

static const struct sprite frightened_face = SPRITE(9,
    "........."
    ".##...##."
    ".##...##."
    "........."
    "........."
    ".#.#.#.#."
    "#.#.#.#.#");

static const struct sprite energizer = SPRITE(8,
    "..####.."
    ".######."
    "########"
    "########"
    "########"
    "########"
    ".######."
    "..####..");

static const struct sprite fruits[FRUIT_COUNT / FRUITS_PER_SHEET] = {
    SPRITE(55, // Cherry, strawberry, peach, apple.
        ".......tggg.. ......g...... ......t.ggg.. .......t....."
        "......tt.ggg. ...gg.g.gg... ......tgggg.. ..ggg.t......"
        ".....t.t..... ..rrgggggrr.. ...oootooo... ...gggt......"
        "....t...t.... .rrrrrgrrrrr. ..oooootooo.. ..rrrrtrrrr.."
        "....t...t.... .ryrrrrrrryr. .ooyyoootooo. .rrrrrrrrrrr."
        "...t.....t... .rrryrrryrrr. .oyyooootooo. rrwwrrrrrrrrr"
        "..rrr....t... .rrrrryrrrrr. .oyoooootooo. rrwrrrrrrrrrr"
        ".rwrrr..rrr.. ..ryrrrrryr.. .oooooootooo. rrwrrrrrrrrrr"
        "rwrrrr.rwrrr. ..rrryrrrrr.. .oooooootooo. rrrrrrrrrrrrr"
        "rrrrrr.wrrrrr ...rrrryrr... .ooooootoooo. .rrrrrrrrrrr."
        "rrrrrr.rrrrrr ....ryrrr.... ..ooootoooo.. .rrrrrrrrrrr."
        ".rrrr..rrrrrr .....rrr..... ...ooooooo... ..rrrrrrrrr.."
        "........rrrr. ......r...... .....ooo..... ...rrr.rrr..."),
    SPRITE(55, // Melon, starship, bell, key.
        "......ttt.... ......r...... ......y...... ....ccccc...."
        "......t...... .....rrr..... .....yyy..... ...cc...cc..."
        "....gdgdg.... .....ywy..... ....yyyyy.... ...cc...cc..."
        "..gdggdggdg.. .....ycy..... ...ywyyyyy... ...ccccccc..."
        ".gdggdgdggdg. b...yycyy...b ...ywyyyyy... ....ccccc...."
        ".dggdgggdggd. b...yyyyy...b ..ywyyyyyyy.. ......ss....."
        "gdggdgggdggdg b..byyyyyb..b ..ywyyyyyyy.. ......ss....."
        "gdggdgggdggdg b.bbyyyyybb.b ..yyyyyyyyy.. ......ssss..."
        "gdggdgggdggdg bbbbyyyyybbbb .yyyyyyyyyyy. ......ss....."
        ".dggdgggdggd. bbb..yyy..bbb yyyyyyyyyyyyy ......sss...."
        ".gdggdgdggdg. bb...r.r...bb ooooooooooooo ......ss....."
        "..gdggdggdg.. b....o.o....b .....sss..... ......ssss..."
        "....gdgdg.... ............. ......s...... ......ss....."),
};
// clang-format on

struct sprite artwork_pacman(enum mouth mouth, enum direction facing) {
    return sprite_turned(sprite_frame(pacmen, SIZE_PX, (int)mouth), (int)facing);
}

struct sprite artwork_ghost_body(int stride) {
    return sprite_frame(ghost_bodies, SIZE_PX, stride);
}

struct sprite artwork_ghost_eyes(enum direction heading) {
    return sprite_frame(ghost_eyes, SIZE_PX, (int)heading);
}

struct sprite artwork_frightened_face(void) {
    return frightened_face;
}

struct sprite artwork_energizer(void) {
    return energizer;
}

struct sprite artwork_fruit(enum fruit fruit) {
    return sprite_frame(fruits[fruit / FRUITS_PER_SHEET], SIZE_PX, (int)fruit % FRUITS_PER_SHEET);
}
