//! What varies by default, in the first level of every bundled example.

use fastrand::Rng;

use super::sketch::{Sketch, rows};
use crate::tools::import::EXAMPLES;

#[test]
fn samples_mostly_build_and_read_back_as_they_were_built() {
    for example in EXAMPLES {
        let name = example.name;
        let sketch = Sketch::new(example.text, &[]);
        let workshop = sketch.workshop().unwrap_or_else(|cause| panic!("{name}: {cause}"));
        let mut rng = Rng::with_seed(1);
        let mut samples: Vec<_> = (0..10).map(|_| workshop.sampled(&mut rng)).collect();
        samples.retain(|design| workshop.build(design).is_some());
        assert!(samples.len() >= 8, "{name}: {}", samples.len());
        assert!(samples.iter().any(|design| *design != workshop.first()), "{name}");
        let bare = workshop.without(&samples[1], &workshop.things(&samples[1]));
        let bare = workshop.without(&bare, &workshop.things(&bare));
        assert_eq!(workshop.clutter(&bare), 0, "{name}");
        sketch.written(&[&workshop.first(), &samples[0]]);
    }
}

#[test]
fn boards_grow_and_shrink_or_say_why_not() {
    let mut refused = Vec::new();
    for example in EXAMPLES {
        let topology = Sketch::new(example.text, &[]).level().board.topology;
        let grown = Sketch::new(example.text, &[]).sized(topology.rows + 2, topology.cols + 1);
        let shrunk = Sketch::new(example.text, &[]).sized(4, 5);
        if grown.workshop().is_err() {
            refused.push(example.name);
        }
        for sketch in [grown, shrunk] {
            match sketch.workshop() {
                Ok(workshop) => {
                    let walk = sketch.walk(30);
                    assert!(walk.len() >= 15, "{}: {}", example.name, rows(&workshop.first()));
                    sketch.written(&[&walk[walk.len() - 1].0]);
                }
                Err(cause) => assert!(cause.contains("board") && !cause.ends_with(": "), "{cause}"),
            }
        }
    }
    refused.sort_unstable();
    assert_eq!(refused, ["alice", "cube", "hanoi", "jugs", "sliding-tiles"]);
}

/// Each different number of cells that have one of these symbols, in a random walk.
fn counts(sketch: &Sketch, symbols: &str) -> Vec<usize> {
    let count = |design| rows(design).chars().filter(|&char| symbols.contains(char)).count();
    let walk = sketch.walk(400);
    let mut counts: Vec<usize> = walk.iter().map(|(design, _)| count(design)).collect();
    counts.sort_unstable();
    counts.dedup();
    counts
}

#[test]
fn what_must_keep_its_number_does() {
    assert_eq!(counts(&Sketch::of_example("sokoban", &[]), ".*+"), [2]);
    assert_eq!(counts(&Sketch::of_example("sokoban", &["target"]), ".*+"), [2]);
    assert_eq!(counts(&Sketch::of_example("holes", &[]), "X"), [1]);
    assert_eq!(counts(&Sketch::of_example("water-sort", &[]), "b"), [4]);
    assert_eq!(counts(&Sketch::of_example("snakebird", &[]), "~"), [7]);
    assert!(counts(&Sketch::of_example("lights-out", &[]), "O").len() > 3);
}

#[test]
fn with_a_size_boxes_come_and_go_with_their_targets() {
    let sketch = Sketch::of_example("sokoban", &[]).sized(7, 7);
    assert!(counts(&sketch, "$*").len() > 2);
    for (design, _) in sketch.walk(400) {
        let text = rows(&design);
        assert_eq!(text.matches(['$', '*']).count(), text.matches(['.', '*', '+']).count());
    }
    assert_eq!(counts(&Sketch::of_example("sokoban", &["boxes"]).sized(7, 7), "$*"), [2]);
    assert!(counts(&Sketch::of_example("rush-hour", &[]).sized(7, 7), "BCDEFGHIJKLMN").len() > 2);
}
