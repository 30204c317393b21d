//! CSV and TSV.

use super::*;

#[test]
fn every_program_saves_the_same_board() {
    for text in [
        "0,0,1\n1,0,0\n",
        "\u{feff}0;0;1\r\n1;0;0\r\n",
        "sep=;\n0;0;1\n1;0;0",
        "0\t0\t1\n1\t0\t0\n",
        "\"0\",\"0\",\"1\"\n\"1\", \"0\", \"0\"\n",
        "0, 0, 1,\n1, 0, 0\n",
        ",,,,\n,0,0,1,\n,1,0,0,\n,,,,\n",
        "0,0;0,0;1,0\n1,0;0,0;0,0\n",
        "0.000e+00,0.000e+00,1.000e+00\n1.000e+00,0.000e+00,0.000e+00\n",
        "0.0e+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00\n",
        "0E+00,0,1E+00\n1,0,0\n",
        "False,False,True\nTRUE,FALSE,FALSE\n",
        ",0,1,2\n0,0,0,1\n1,1,0,0\n",
        "\t0\t1\t2\n7\t0\t0\t1\n3\t1\t0\t0\n",
        "Unnamed: 0,0,1,2\n0,0,0,1\n1,1,0,0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,1\n\"2\",1,0,0\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 0 1\n\"2\" 1 0 0\n",
        "A,B,C\n0,0,1\n1,0,0\n",
        "# a,b,c\n0,0,1\n1,0,0\n",
        "west,middle,east\n0,0,1\n1,0,0\n",
    ] {
        for name in ["a.csv", "a.TSV", "<stdin>"] {
            println!("{name}: {text}");
            read(BITS, name, text).is(&["001/100"]);
        }
    }
}

#[test]
fn an_empty_field_is_a_blank_wherever_it_stands() {
    for tiles in [BLANKS, &format!("{BLANKS}\ntile other")] {
        for delimiter in [",", ";", "\t"] {
            for name in ["a.csv", "a.txt"] {
                let text = ",#,\n,,\n#,NA,.\n".replace(',', delimiter);
                read(tiles, name, text).is(&[" # /   /# ."]);
            }
        }
    }
    read(BLANKS, "a.csv", "#,, \n#,,\n").is(&["#  /#  "]);
    read(BLANKS, "a.csv", ",0,1\n0,,#\n1,#,\n").is(&[" #/# "]);
    read("tile ' ', '10'", "a.csv", "10,\n,10\n").is(&["(10) / (10)"]);
    read("tile ',', ';', '\"'", "a.csv", "\",\",;\n\"\"\"\",;\n").is(&[",;/\";"]);
    read("board hex\ntile '.'", "a.csv", ".,,.\n,.,\n").is(&[". ./ . "]);
}

#[test]
fn titles_and_blank_lines_part_boards_and_floors() {
    let text = "\"First, easy\",,\n0,0,1\n1,0,0\n,,\n; Second,,\nAuthor: me,,\n0,0,\n1,0,\n";
    read(BITS, "a.csv", text)
        .is(&["001/100", "00/10"])
        .names(&["First, easy", "Second"]);
    read(BLANKS, "a.csv", "; Shed\n;#;\n#;;#\n")
        .is(&[" # /# #"])
        .names(&["Shed"]);
    read(&format!("board floors\n{BITS}"), "a.csv", "0,0\n1,0\n\n1,1\n0,0\n").is(&["00/10//11/00"]);
    read(BITS, "a.csv", "0,0\n,\n1,0\n0,0\n").says("2:1 warning", "end of a board");
    read(BITS, "a.csv", "One, easy\n0,0,1\n1,0,0\n")
        .is(&["001/100"])
        .names(&["One, easy"]);
    read(BITS, "a.csv", "One, easy\n001\n100\n")
        .is(&["001/100"])
        .names(&["One, easy"]);
    read(ANYTHING, "a.txt", "Eight\n1,2\n3,.\n")
        .is(&["12/3."])
        .names(&["Eight"]);
    read(BITS, "a.csv", "2 3\n0,0,1\n1,0,0\n").is(&["001/100"]);
}

#[test]
fn labels_that_could_be_cells_get_a_warning() {
    read(DIGITS, "a.csv", "0,1,2\n5,5,5\n")
        .says("1:1 warning", "read as cells")
        .keeps(&["012/555"]);
    read(DIGITS, "a.txt", "0 1 2\n5 5 5\n").says("1:1 warning", "number the columns");
    read(DIGITS, "a.csv", "1,5\n2,5\n3,5\n").says("1:1 warning", "number the rows");
    read(BITS, "a.csv", "0,1,2\n1,1,0\n1,0,0\n")
        .says("1:1 warning", "could be cells")
        .keeps(&["110/100"]);
    read(DIGITS, "a.csv", ",0,1\n0,5,6\n1,5,7\n").is(&["56/57"]);
    read(ANYTHING, "a.csv", "1,2,3\n4,5,6\n7,.,8\n").is(&["123/456/7.8"]);
}

#[test]
fn a_fault_is_blamed_on_its_own_field() {
    read(BITS, "a.csv", "0,0,0\n\"0\",T,0\n").says("2:5 error", "`T`");
    read(BITS, "a.csv", "0,0,0\n0,,0\n").says("2:3 error", "empty");
    read(BITS, "a.csv", "0,0,0\n0,0\n0,0,0\n").says("2:1 error", "row 2 has 2 cells");
    read(BITS, "a.csv", "0,0,0\n0,\"0,0\n0,0,0\n").says("2:1 error", "quote");
    read(BITS, "a.csv", "0,0,0\n0,0.5,0\n").says("2:3 error", "`0.5`");
    read(BITS, "a.csv", "X,X,X\n0,0,0\n").says("1:1 error", "`X`");
    read(BITS, "a.txt", "00\n00\n\n0,,0\n0,,0\n").keeps(&["00/00"]);
    read(BLANKS, "a.csv", "#,#,#\n#,.\n").says("2:1 warning", "2 fields");
    read(BLANKS, "a.csv", "#,#\n,\n")
        .says("2:1 warning", "last row")
        .keeps(&["##/  "]);
    read(ANYTHING, "a.csv", "a,,b\nc,d,e\n").says("1:3 warning", "`tile other`");
    read(ANYTHING, "a.txt", "ab\ncd\n\nabc\na,,\n").says("5:1 error", "could be a title");
}

#[test]
fn an_editors_own_file_is_named_with_the_way_to_export_it() {
    for (name, text, what) in [
        ("a.tmx", "", "Tiled"),
        ("a.xml", "<?xml version=\"1.0\"?>\n<map tilewidth=\"16\"/>", "Tiled"),
        ("a.json", "{\"tiledversion\": \"1.10\"}", "Tiled"),
        ("a.ldtk", "{}", "LDtk"),
        ("<stdin>", "{\"levels\": [{\"layerInstances\": []}]}", "LDtk"),
        ("a.xlsx", "PK\u{3}\u{4}\0", "workbook"),
    ] {
        read(BITS, name, text).says("1:1 error", what);
    }
}
