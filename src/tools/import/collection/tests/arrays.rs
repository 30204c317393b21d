//! Arrays in JSON and in source code.

use super::*;

#[test]
fn every_language_prints_the_same_board() {
    for text in [
        "[[0,0,1],[1,0,0]]",
        "[\n  [0, 0, 1],\n  [1, 0, 0],\n]\n",
        "[[0 0 1]\n [1 0 0]]\n",
        "[[0. 0.\n  1.]\n [1. 0.\n  0.]]\n",
        "[[False False  True]\n [ True False False]]",
        "[['0' '0' '1']\n ['1' '0' '0']]",
        "array([[0, 0, 1],\n       [1, 0, 0]], shape=(2, 3), dtype=int8)",
        "[[np.int64(0), np.int64(0), np.int64(1)], array([1, 0, 0])]",
        "import numpy as np\n# The maze.\nmaze = np.array([\n  (0, 0, 1),  # top\n  (1, 0, 0),\n])\n",
        "#include <stdio.h>\n/* A maze. */\nint maze[2][3] =\n{\n  {0, 0, 1}, // top\n  {1, 0, 0}\n};\n",
        "char maze[2][4] = {\"001\", \"100\"};",
        "std::vector<std::vector<int>> maze{{0, 0, 1}, {1, 0, 0}};",
        "int[][] maze = new int[][] {new int[] {0, 0, 1}, {1, 0, 0}};",
        "export const maze: number[][] = [ [ 0, 0, 1 ], [ 1, 0, 0 ] ];",
        "let maze = vec![vec![0, 0, 1], vec![1, 0, 0]];",
        "[0, 0, 1]\n[1, 0, 0]\n",
        "['0', '0', '1']\n['1', '0', '0']\n",
        "{0, 0, 1},\n{1, 0, 0},\n",
    ] {
        println!("{text}");
        read(BITS, "a.txt", text).is(&["001/100"]);
    }
    read(DOTS, "a.txt", "[[#, ., #], [., ., #]]").is(&["#.#/..#"]);
    read(ANYTHING, "a.txt", "# a\n[[ 1 12]\n [ 3  4]]").is(&["1(12)/34"]);
}

#[test]
fn blanks_count_at_both_ends_of_a_row() {
    read(BLANKS, "a.json", r##"["#  ", " . "]"##).is(&["#  / . "]);
    read(BLANKS, "a.json", r##"[["#", " "], ["", " "]]"##).is(&["# /  "]);
    read(DOTS, "a.json", r##"["#.", " #."]"##).says("1:9 error", "blank");
}

#[test]
fn boards_are_named_by_their_variables_or_titles() {
    let text = "easy = [[0, 0], [1, 0]]\n\nHard one\n[[0, 1], [1, 0]]\n[[[0], [0]], [[1], [1]]]\n";
    read(BITS, "a.py", text)
        .is(&["00/10", "01/10", "0/0", "1/1"])
        .names(&["easy", "Hard one", "3", "4"]);
    read(BITS, "a.txt", "[1]\n00\n10\n").keeps(&[]);
    read(DOTS, "a.txt", "[Level one]\n..\n#.\n")
        .is(&["../#."])
        .names(&["[Level one]"]);
}

#[test]
fn what_is_not_plain_cells_is_refused_at_its_place() {
    for (text, place, cause) in [
        ("[[0 0 ... 0 0]\n [0 0 ... 0 0]]", "1:7 error", "shortened"),
        ("[[0 0]\n ...\n [0 0]]", "2:2 error", "shortened"),
        ("[[0, 0], [0, 0]", "1:1 error", "not closed"),
        ("[[0,, 0], [0, 0]]", "1:5 error", "should stand here"),
        ("[[0, 0], [0, None]]", "1:14 error", "not one cell"),
        ("[[0, 0], 0]", "1:10 error", "not one row"),
        ("[[0, 0], [0, [0]]]", "1:14 error", "not one cell"),
        ("[[0, 0], [0, 0]] * 2", "1:18 error", "follows an array"),
        ("np.array([[0, 0], [0, 1]]).T", "1:27 error", "follows an array"),
        ("[[0, 0], reversed([0, 1])]", "1:10 error", "run"),
        ("[[0, 0], [0, 0]]\n/* [[1]]", "2:1 error", "comment"),
        ("[[0, 0], [0, 0]]\nmaze[0][1] = 1", "2:1 warning", "passed over"),
        ("int a[3][2] = {{0, 0}, {0, 0}};", "1:7 warning", "size"),
    ] {
        for tiles in [BITS, ANYTHING] {
            read(tiles, "a.txt", text).says(place, cause);
        }
    }
    read(BITS, "a.json", "{\"grid\": [[0]]}").says("1:1 error", "object");
}
