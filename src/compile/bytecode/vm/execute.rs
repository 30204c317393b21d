//! Carries out one instruction.

use super::lists::WordList;
use super::live::MayBePushed;
use super::machine::{RegisterFile, SuccessorSink, Vm};
use super::memos::{KeptValue, MemoPlace};
use super::outcome::{Ending, Interruption, escape_unless, or_escape};
use crate::compile::bytecode::program::{
    Bytecode, EMPTY_LIST, ESCAPING_ENTRY, Function, Line, MemoSite, Opcode, PushSite,
    REFUSING_ENTRY,
};
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::eval::{MAX_CHOICES, MAX_LIST, binary, unary};
use crate::language::model::{Cell, Scalar, Set};

impl Vm<'_> {
    /// `next` is the number of the line to go on with, which a jump changes. `r` are the registers.
    #[inline(always)]
    #[expect(clippy::too_many_lines, reason = "it is one table, with a row for each instruction")]
    pub(super) fn execute(
        &mut self,
        line: &Line,
        next: &mut usize,
        bytecode: &Bytecode,
        r: &mut RegisterFile,
        sink: &mut SuccessorSink,
    ) -> Result<(), Ending> {
        use Opcode::*;
        // Each row makes its own jump. If they shared one, the processor could not tell them apart.
        macro_rules! jump_if {
            ($condition:expr) => {
                if $condition {
                    return self.jump(line, next);
                }
            };
        }
        let lists = &mut self.lists;
        let live = &mut self.live;
        match line.opcode {
            Jump => return self.jump(line, next),
            JumpIfEqual(a, b) => jump_if!(r[a] == r[b]),
            JumpUnlessEqual(a, b) => jump_if!(r[a] != r[b]),
            JumpIfLess(a, b) => jump_if!(r[a] < r[b]),
            JumpUnlessLess(a, b) => jump_if!(r[a] >= r[b]),
            Escape => return Err(Interruption::Escape.into()),
            Return(result) => return Err(Ending::Return(r[result] != 0)),

            NextOfList { to, list, cursor } => {
                if let Some(&member) = lists[r[list]].get(r[cursor] as usize) {
                    r[cursor] += 1;
                    r[to] = member;
                    return self.jump(line, next);
                }
            }
            NextOfRange { number, last } => {
                if r[number] < r[last] {
                    r[number] += 1;
                    return self.jump(line, next);
                }
            }
            Spend(rounds) => self.rounds.count(rounds.into()),
            SpendOnCopy { list } => self.note_length(self.lists[r[list]].len())?,

            Begin => self.rounds.begin_move(),
            Offer => {
                self.offered += 1;
                escape_unless(self.offered <= MAX_CHOICES)?;
            }
            Emit { cost } => {
                self.emit(r[cost] as u64, sink)?;
                return self.jump(line, next);
            }
            UndoMove => live.undo_move(),
            MarkChanges { to } => r[to] = live.count_changes() as DataWord,
            UndoTo { mark } => live.undo_to(r[mark] as usize),
            AdvanceTimeline => self.packer.advance_timeline(live)?,

            Recall { to, site } => {
                let MemoPlace { memo, version, keys, .. } = self.memo_place(bytecode, site, r);
                if let Some(KeptValue { value, rounds }) = self.memos.recall(memo, version, keys) {
                    r[to] = value;
                    self.rounds.count(rounds);
                    return self.jump(line, next);
                }
                r[to] = self.rounds.total as DataWord;
            }
            Remember { to, value, site } => {
                let kept = KeptValue { value: r[value], rounds: self.rounds.total - r[to] as u64 };
                let place = self.memo_place(bytecode, site, r);
                self.memos.remember(place, kept, &mut self.lists);
                r[to] = kept.value;
            }

            Copy { to, value } => r[to] = r[value],
            Add { to, a, b } => r[to] = or_escape(r[a].checked_add(r[b]))?,
            Subtract { to, a, b } => r[to] = or_escape(r[a].checked_sub(r[b]))?,
            Multiply { to, a, b } => r[to] = or_escape(r[a].checked_mul(r[b]))?,
            AddCells { to, a, b } => r[to] = or_escape(word::add_cells(r[a], r[b]))?,
            SubtractCells { to, a, b } => r[to] = or_escape(word::subtract_cells(r[a], r[b]))?,
            MakeCell { to, row, col } => {
                r[to] = or_escape(word::pack_cell(Cell::new(r[row], r[col])))?;
            }
            Row { to, cell } => r[to] = word::row(r[cell]),
            Col { to, cell } => r[to] = word::col(r[cell]),
            Distance { to, a, b } => {
                r[to] = self.lattice.distance(word::cell(r[a]), word::cell(r[b])) as DataWord;
            }
            Reduce { to, cell, how } => r[to] = live.pieces.reduced(r[cell], how),
            OfNumbers { to, a, b, op } => {
                let result = binary(self.lattice, op, Scalar::Int(r[a]), Scalar::Int(r[b]));
                r[to] = or_escape(result.ok().and_then(word::encode))?;
            }
            Apply { to, a, b, function } => {
                r[to] = or_escape(self.apply(&bytecode.functions[function as usize], r[a], r[b]))?;
            }
            Entry { to, table, index } => {
                jump_if!(read_entry(lists[r[table]][word::body(r[index])], &mut r[to])?);
            }

            Length { to, list } => r[to] = lists[r[list]].len() as DataWord,
            Item { to, list, place } => {
                let index = usize::try_from(r[place].wrapping_sub(1)).unwrap_or(usize::MAX);
                let Some(&value) = lists[r[list]].get(index) else { return self.jump(line, next) };
                r[to] = value;
            }
            JumpIfEmpty { list, wanted } => jump_if!(lists[r[list]].is_empty() == wanted),
            JumpIfSame { list, from, wanted } => {
                self.rounds.note_effort(lists[r[list]].len());
                jump_if!((lists[r[list]][..] == lists[r[from]][..]) == wanted);
            }
            JumpIfInList { list, member, wanted } => {
                self.rounds.note_effort(lists[r[list]].len());
                jump_if!(lists[r[list]].contains(&r[member]) == wanted);
            }
            JumpIfInSet { set, member, wanted } => {
                jump_if!(lists[r[set]].has(r[member]) == wanted);
            }

            Clear { list } => lists[r[list]].clear(),
            PushValue { list, value } => {
                let list = &mut lists[r[list]];
                list.push(r[value]);
                escape_unless(list.len() <= MAX_LIST)?;
            }
            CopyList { list, from } => self.change_list(r[list], r[from], WordList::assign)?,
            Append { list, from } => self.change_list(r[list], r[from], WordList::append)?,
            Slice { list, from, first, last } => self.slice(r[list], r[from], r[first], r[last]),
            SetItem { list, place, value } => {
                let list = &mut lists[r[list]];
                list[r[place] as usize - 1] = r[value];
                self.rounds.count_copy(list.len());
            }
            Reverse { list } => self.rearrange(r[list], |list| list.reverse()),
            Distinct { list } => self.rearrange(r[list], WordList::make_distinct),
            Unite { set, from } => self.change_list(r[set], r[from], WordList::unite)?,
            Exclude { set, from } => self.change_list(r[set], r[from], WordList::exclude)?,
            ListNumbers { list, first, last } => self.list_numbers(r[list], r[first], r[last])?,
            ListSymbols { list, first, last } => self.list_symbols(r[list], r[first], r[last])?,
            SortSymbols { list } => lists[r[list]].sort_by_key(|&symbol| word::symbol(symbol)),
            SortToward { list, dir, is_of_pieces } => {
                self.rounds.note_effort(lists[r[list]].len());
                live.sort_toward(&mut lists[r[list]], word::dir(r[dir]), is_of_pieces);
            }
            LinksFrom { to, cell } => {
                r[to] = bytecode.links.get(&r[cell]).copied().unwrap_or(EMPTY_LIST);
            }

            Look { to, table, cell } => {
                jump_if!(read_entry(lists[r[table]][live.tiles.face_index(r[cell])], &mut r[to])?);
            }
            JumpIfTile { table, cell, wanted } => {
                jump_if!((lists[r[table]][live.tiles.face_index(r[cell])] != 0) == wanted);
            }
            FilterTiles { list, from, table } => self.filter_tiles(r[list], r[from], r[table]),
            SetSymbol { cell, symbol } => {
                jump_if!(live.set_symbol(r[cell], r[symbol])?.is_refused());
            }
            Swap(a, b) => jump_if!(live.swap(r[a], r[b])?.is_refused()),
            Cycle { list, by } => {
                self.rounds.note_effort(lists[r[list]].len());
                jump_if!(live.cycle(&lists[r[list]], r[by])?.is_refused());
            }
            TurnSlots { list, by } => {
                self.rounds.note_effort(lists[r[list]].len());
                for &slot in lists[r[list]].iter() {
                    live.turn_slot(slot as usize, by);
                }
            }
            TurnCells { list, by } => {
                self.rounds.note_effort(lists[r[list]].len());
                jump_if!(live.turn_cells(&lists[r[list]], by).is_refused());
            }

            JumpIfWay { cell, dir, wanted } => {
                jump_if!(live.way_from(r[cell], word::dir(r[dir])).is_some() == wanted);
            }
            ListRay { list, cell, dir } => {
                live.list_ray(r[cell], word::dir(r[dir]), &mut lists[r[list]])?;
                self.note_length(self.lists[r[list]].len())?;
            }
            BeginFlood { set, flood } => {
                self.rounds.note_effort(lists[r[set]].len());
                self.floods[usize::from(flood)].begin(&lists[r[set]], &live.tiles);
            }
            NextWay { start, end, dir, flood } => {
                if let Some(way) =
                    self.floods[usize::from(flood)].next_way(&live.tiles, &live.pieces)
                {
                    r[start] = way.start;
                    r[end] = way.end;
                    r[dir] = way.dir as DataWord;
                    return self.jump(line, next);
                }
            }
            Admit { flood } => self.floods[usize::from(flood)].admit(),
            ListFlood { list, flood } => {
                let cells = &self.floods[usize::from(flood)].cells;
                escape_unless(cells.len() as u64 <= Set::MAX_LISTED)?;
                lists[r[list]].assign(cells);
            }

            JumpIfPresent { piece, wanted } => {
                jump_if!(live.pieces.is_present(r[piece]) == wanted);
            }
            CellOf { to, piece } => r[to] = live.pieces.stances[word::body(r[piece])].cell,
            HeadingOf { to, piece } => {
                r[to] = or_escape(live.pieces.stances[word::body(r[piece])].heading)? as DataWord;
            }
            JumpIfCovered { cell, group, wanted } => {
                jump_if!(live.is_covered(group as usize, r[cell]) == wanted);
            }
            JumpIfShown { cell, symbol, wanted } => {
                jump_if!(live.shows(r[symbol], r[cell]) == wanted);
            }
            JumpIfCanStep { piece, dir, solids, wanted } => {
                jump_if!(live.can_step(r[piece], word::dir(r[dir]), solids) == wanted);
            }
            ListIfCanStep { list, piece, cell, dir, solids } => {
                jump_if!(!live.can_step_from(r[piece], r[cell], word::dir(r[dir]), solids));
                lists[r[list]].refill(live.pieces.cells_from(word::body(r[piece]), r[cell]));
            }
            ListPresent { list, from } => {
                lists.change(r[list], r[from], |list, bodies| live.list_present(bodies, list));
            }
            ListMembersAt { list, cell, group } => {
                live.list_members_at(group as usize, r[cell], &mut lists[r[list]]);
                jump_if!(lists[r[list]].is_empty());
            }
            ListMembersOn { list, cell, group } => {
                live.list_members_on(group as usize, r[cell], &mut lists[r[list]]);
                jump_if!(lists[r[list]].is_empty());
            }
            ListPushed { list, piece, dir, site } => {
                let PushSite { owners, picked } = &bytecode.push_sites[site as usize];
                let (list, picked) = lists.with_other(r[list], r[*picked]);
                live.list_pushed(
                    r[piece],
                    word::dir(r[dir]),
                    MayBePushed { owners, picked },
                    list,
                )?;
            }
            KeepPresent { list } => lists[r[list]].retain(|&piece| live.pieces.is_present(piece)),
            SortMembers { list, has_named_first } => {
                self.rounds.note_effort(lists[r[list]].len());
                live.sort_members(&mut lists[r[list]], has_named_first);
            }
            PushCells { list, piece } => {
                for part in live.pieces.parts_of(word::body(r[piece])) {
                    lists[r[list]].push(part.cell);
                }
            }
            ListReach { list, piece, solids } => {
                live.list_reach(r[piece], solids, &mut lists[r[list]]);
            }

            Step { piece, dir, solids } => {
                jump_if!(live.step(r[piece], word::dir(r[dir]), solids)?.is_refused());
            }
            StepAll { list, dir, solids } => {
                jump_if!(
                    live.step_all(&lists[r[list]], word::dir(r[dir]), solids)?
                        .is_refused()
                );
            }
            JumpPiece { piece, cell, solids } => {
                jump_if!(live.jump(word::body(r[piece]), r[cell], solids)?.is_refused());
            }
            Face { piece, dir } => live.face(word::body(r[piece]), word::dir(r[dir]))?,
            Remove { piece } => live.remove(word::body(r[piece]))?,
            AddMember { to, cell, dir, solids, group } => {
                let heading = (r[dir] >= 0).then(|| word::dir(r[dir]));
                let added = live.add(group as usize, r[cell], heading, solids)?;
                let Some(piece) = added else { return self.jump(line, next) };
                r[to] = piece;
            }
            JumpIfCollided { mark } => jump_if!(live.has_collision(r[mark] as usize)),

            FindKey { to, key, map } => {
                let rank = bytecode.domains.keys[map as usize].rank(r[key]);
                let Some(rank) = rank else { return self.jump(line, next) };
                r[to] = live.first_variable_of(map as usize) as DataWord + rank as DataWord;
            }
            Load { to, var } => r[to] = live.load(r[var] as usize),
            LoadMembers { list, var } => {
                live.load_members(r[var] as usize, &mut lists[r[list]]);
                self.rounds.note_effort(lists[r[list]].len());
            }
            CountMembers { to, var } => r[to] = live.count_members(r[var] as usize),
            JumpIfHeld { member, var, wanted } => {
                jump_if!(live.holds(r[var] as usize, r[member]) == wanted);
            }
            Store { value, var } => jump_if!(live.store(r[var] as usize, r[value])?.is_refused()),
            StoreMembers { from, var } => {
                self.rounds.note_effort(lists[r[from]].len());
                jump_if!(live.store_members(r[var] as usize, &lists[r[from]])?.is_refused());
            }
            Include { member, var, present } => {
                jump_if!(live.include(r[var] as usize, r[member], present)?.is_refused());
            }

            TakeFirst { to, list } => {
                let list = &mut lists[r[list]];
                let Some(first) = list.take_first() else { return self.jump(line, next) };
                r[to] = first;
                self.rounds.count_copy(list.len());
            }
            LookUnlessEqual { to, table, cell, value } => {
                let entry = lists[r[table]][live.tiles.face_index(r[cell])];
                escape_unless(entry != ESCAPING_ENTRY)?;
                r[to] = entry;
                // One branch is foreseen more often than two.
                jump_if!((entry != r[value]) | (entry == REFUSING_ENTRY));
            }
            PushShifted { list, cell, offsets, rounds } => {
                self.rounds.count(rounds.into());
                self.push_shifted(r[list], r[cell], r[offsets])?;
            }

            NextOfQueue { to, list } => {
                let list = &mut lists[r[list]];
                if let Some(first) = list.take_first() {
                    r[to] = first;
                    self.rounds.count_copy(list.len());
                    return self.jump(line, next);
                }
            }
            SiftList { to, list, cursor, sieve } => {
                let rest = &lists[r[list]][r[cursor] as usize..];
                let passed =
                    live.tiles
                        .count_held_back(rest, &lists[r[sieve.table]], r[sieve.value]);
                self.rounds.count(passed as u64);
                if let Some(&cell) = rest.get(passed) {
                    r[cursor] += passed as DataWord + 1;
                    r[to] = cell;
                    return self.jump(line, next);
                }
            }
            SiftQueue { to, list, sieve } => {
                let queue = &lists[r[list]][..];
                let passed =
                    live.tiles
                        .count_held_back(queue, &lists[r[sieve.table]], r[sieve.value]);
                self.rounds.count(passed as u64);
                // The evaluator copies the rest of the queue in each round.
                self.rounds.count_copies(passed + 1, queue.len());
                let Some(&cell) = queue.get(passed) else {
                    lists[r[list]].clear();
                    return Ok(());
                };
                lists[r[list]].drop_front(passed + 1);
                r[to] = cell;
                return self.jump(line, next);
            }
        }
        Ok(())
    }

    /// `next` is the number of the line after this one.
    #[inline(always)]
    fn jump(&mut self, line: &Line, next: &mut usize) -> Result<(), Ending> {
        let target = line.target as usize;
        let is_backwards = target < std::mem::replace(next, target);
        self.rounds.count(is_backwards.into());
        Ok(self.check_if_due()?)
    }

    #[inline(always)]
    fn memo_place(&self, bytecode: &Bytecode, site: u32, registers: &RegisterFile) -> MemoPlace {
        let MemoSite { memo, kind, keys } = bytecode.memo_sites[site as usize];
        let version = self.live.versions.of(kind.reads);
        MemoPlace { memo, kind, version, keys: keys.map(|key| registers[key]) }
    }

    /// `None` if that is an error, or its result has no word.
    #[inline(never)]
    fn apply(&self, function: &Function, a: DataWord, b: DataWord) -> Option<DataWord> {
        let result = match function {
            Function::Unary(op, ty) => unary(self.lattice, *op, word::decode(ty, a)),
            Function::Binary(op, left, right) => {
                binary(self.lattice, *op, word::decode(left, a), word::decode(right, b))
            }
        };
        word::encode(result.ok()?)
    }
}

/// Puts the entry of a table in a register, or else says that it refuses the move.
#[inline(always)]
fn read_entry(entry: DataWord, register: &mut DataWord) -> Result<bool, Ending> {
    match entry {
        REFUSING_ENTRY => Ok(true),
        ESCAPING_ENTRY => Err(Interruption::Escape.into()),
        value => {
            *register = value;
            Ok(false)
        }
    }
}
