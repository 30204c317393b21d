// Reads Sokoban levels in XSB symbols (up to 248 floor cells).
// Prints the fewest moves for each, or -1.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "grids.h"

using namespace std;
using u64 = uint64_t;

// A state is W words: a bit for each floor cell that has a box, and the keeper's cell in the top byte.
template <int W> struct State {
    u64 word[W] = {};
    int keeper() const { return word[W - 1] >> 56; }
    void place(u64 cell) { word[W - 1] = word[W - 1] << 8 >> 8 | cell << 56; }
    bool box(unsigned cell) const { return word[cell / 64 % W] >> cell % 64 & 1; }
    void flip(unsigned cell) { word[cell / 64 % W] ^= 1ULL << cell % 64; }
    bool operator==(const State& other) const { return !memcmp(word, other.word, sizeof word); }
};

template <int W> int bfs(const string& floor, const vector<array<int, 4>>& next) {
    State<W> start, goal, empty;
    for (size_t i = 0; i < floor.size(); i++) {
        if (strchr("$*", floor[i])) start.flip(i);
        if (strchr(".*+", floor[i])) goal.flip(i);
    }
    if (start == goal) return 0;
    vector<State<W>> queue{start}, table(1024);
    auto slot = [&](State<W> s) -> State<W>& {
        u64 i = 0;
        for (u64 w : s.word) i = (i ^ w ^ w >> 32) * 0x9E3779B97F4A7C15;
        i >>= __builtin_clzll(table.size() - 1);
        while (!(table[i] == s || table[i] == empty)) i = (i + 1) & (table.size() - 1);
        return table[i];
    };
    slot(start) = start;
    for (size_t head = 0, moves = 1; head < queue.size(); moves++) {
        for (size_t end = queue.size(); head < end; head++) {
            if (queue.size() * 2 > table.size()) {
                table.assign(table.size() * 2, empty);
                for (auto s : queue) slot(s) = s;
            }
            for (int d = 0; d < 4; d++) {
                State<W> s = queue[head];
                int to = next[s.keeper()][d];
                if (to < 0) continue;
                if (s.box(to)) {
                    int beyond = next[to][d];
                    if (beyond < 0 || s.box(beyond)) continue;
                    s.flip(to), s.flip(beyond), s.place(0);
                    if (s == goal) return moves;
                }
                s.place(to);
                if (auto& entry = slot(s); entry == empty) queue.push_back(entry = s);
            }
        }
    }
    return -1;
}

int solve(vector<string>& grid) {
    vector<pair<int, int>> cells;  // the floor, flooded from the keeper, who is on cell 0
    for (size_t r = 0; r < grid.size(); r++)
        if (size_t c = grid[r].find_first_of("@+"); c != string::npos) cells.emplace_back(r, c);
    string floor;
    vector<array<int, 4>> next;
    for (size_t i = 0; i < cells.size(); i++) {
        auto [r, c] = cells[i];
        floor += exchange(grid[r][c], ' ');
        next.push_back({-1, -1, -1, -1});
        for (int d = 0; d < 4; d++) {
            pair to{r + (d == 2) - (d == 0), c + (d == 1) - (d == 3)};
            if (grid.at(to.first).at(to.second) == '#') continue;
            next[i][d] = find(cells.begin(), cells.end(), to) - cells.begin();
            if (next[i][d] == int(cells.size())) cells.push_back(to);
        }
    }
    for (auto& row : grid)
        if (row.find('$') != string::npos) return -1;  // a box walled off from the keeper
    return (floor.size() <= 56 ? bfs<1> : floor.size() <= 120 ? bfs<2> : bfs<4>)(floor, next);
}

int main() { answer_each_grid(solve); }
