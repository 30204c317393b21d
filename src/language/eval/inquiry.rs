//! What the evaluator has asked of the board as it is drawn. On another board that gives the same
//! answers, it would have done the same.

use crate::language::model::{Board, Dir, Oriented, TileSet};

/// One of the commonest things to ask of a tile. Most changes of a tile leave most answers alone.
#[derive(Clone, Copy)]
pub enum TileQuestion {
    LetsEnter(Dir),
    LetsWayLeave(Dir),
    /// It has the piece's heading, and the direction of its step.
    LetsLeave(Option<Dir>, Dir),
    IsIn(TileSet),
}

/// The answers to like questions about one cell are the bits of one word. Each cell has a word for
/// each of these topics.
pub struct Topic;

impl Topic {
    const ENTRY: usize = 0;
    const WAYS: usize = 1;
    /// There is one of these for a piece with no heading, and then one for each heading.
    const FIRST_EXIT: usize = 2;
    pub const SETS: usize = Self::FIRST_EXIT + 1 + Dir::HEADINGS.len();
    /// This word has no answers. It is a number that stands for all that there is to the cell.
    pub const EVERYTHING: usize = Self::SETS + 1;
    pub const COUNT: usize = Self::EVERYTHING + 1;
}

/// Where the answer to a question lies among a cell's words.
pub(super) struct AnswerBit {
    pub topic: usize,
    pub bit: usize,
}

/// How many sets of tiles have a bit: the walls, the open cells, and the first tags.
const SETS_WITH_A_BIT: usize = u16::BITS as usize;

impl TileQuestion {
    #[inline(always)]
    pub(super) fn of(self, board: &Board, here: Oriented) -> bool {
        match self {
            TileQuestion::LetsEnter(dir) => here.lets_enter(dir),
            TileQuestion::LetsWayLeave(dir) => here.lets_way_leave(dir),
            TileQuestion::LetsLeave(heading, dir) => here.lets_leave(heading, dir),
            TileQuestion::IsIn(set) => board.is_in(set, Some(here.tile)),
        }
    }

    /// The words of a cell that has this tile, but for that of `Topic::EVERYTHING`.
    pub fn answers(board: &Board, tile: Oriented) -> [u16; Topic::COUNT] {
        let mut words = [0; Topic::COUNT];
        let mut answer = |question: TileQuestion| {
            if let Some(AnswerBit { topic, bit }) = question.answer_bit() {
                words[topic] |= u16::from(question.of(board, tile)) << bit;
            }
        };
        // No step and no way goes in a direction that the board lacks.
        for dir in board.lattice().directions().iter() {
            answer(TileQuestion::LetsEnter(dir));
            answer(TileQuestion::LetsWayLeave(dir));
            answer(TileQuestion::LetsLeave(None, dir));
            for heading in Dir::HEADINGS {
                answer(TileQuestion::LetsLeave(Some(heading), dir));
            }
        }
        answer(TileQuestion::IsIn(TileSet::Walls));
        answer(TileQuestion::IsIn(TileSet::Open));
        for tag in board.traits_of(tile.tile).tags() {
            answer(TileQuestion::IsIn(TileSet::Tag(tag)));
        }
        words
    }

    /// `None` if there is no bit for it.
    #[inline]
    pub(super) fn answer_bit(self) -> Option<AnswerBit> {
        let (topic, bit) = match self {
            TileQuestion::LetsEnter(dir) => (Topic::ENTRY, dir as usize),
            TileQuestion::LetsWayLeave(dir) => (Topic::WAYS, dir as usize),
            TileQuestion::LetsLeave(None, dir) => (Topic::FIRST_EXIT, dir as usize),
            TileQuestion::LetsLeave(Some(heading), _) if heading.is_vertical() => return None,
            TileQuestion::LetsLeave(Some(heading), dir) => {
                (Topic::FIRST_EXIT + 1 + heading as usize, dir as usize)
            }
            TileQuestion::IsIn(TileSet::Walls) => (Topic::SETS, 0),
            TileQuestion::IsIn(TileSet::Open) => (Topic::SETS, 1),
            TileQuestion::IsIn(TileSet::Tag(tag)) if tag + 2 < SETS_WITH_A_BIT => {
                (Topic::SETS, tag + 2)
            }
            TileQuestion::IsIn(TileSet::Tag(_) | TileSet::Gate(_)) => return None,
        };
        Some(AnswerBit { topic, bit })
    }
}

/// The bits that have been asked for, of the words of a board. Those of its cells come first, and
/// then there is one for each bit of `Topic::SETS`, a number that stands for all the cells with it.
#[derive(Default)]
pub struct Inquiry {
    /// By word.
    masks: Vec<u16>,
    /// The words whose masks are not 0.
    asked: Vec<u32>,
    /// How often a cell has been looked at.
    pub looks: u64,
}

impl Inquiry {
    /// How many words a board of so many cells has.
    pub fn words_for(area: usize) -> usize {
        area * Topic::COUNT + SETS_WITH_A_BIT
    }

    pub fn new(area: usize) -> Self {
        Self { masks: vec![0; Self::words_for(area)], ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.asked.is_empty()
    }

    /// Gives each word that was asked for with its mask, and forgets them.
    pub fn drain(&mut self, mut take: impl FnMut(u32, u16)) {
        for word in self.asked.drain(..) {
            take(word, std::mem::take(&mut self.masks[word as usize]));
        }
    }

    #[inline]
    pub(super) fn note(&mut self, word: usize, mask: u16) {
        self.looks += 1;
        if self.masks[word] == 0 {
            self.asked.push(word as u32);
        }
        self.masks[word] |= mask;
    }
}
