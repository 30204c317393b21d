// Reads sliding-tile boards of up to 16 cells (tiles 1-9 and a-f, `.` the gap).
// Prints for each the fewest moves to reading order with the gap last, or -1.
#include <cstdint>
#include <string>
#include <vector>

#include "grids.h"

using namespace std;
using u64 = uint64_t;

// A state is four bits for each cell: its tile, or 0 for the gap.
int solve(const vector<string>& grid) {
    int cols = grid[0].size(), cells = grid.size() * cols;
    u64 start = 0, goal = 0;
    vector<int> neighbours[16];
    for (int i = 0; i < cells; i++) {
        char tile = grid[i / cols][i % cols];
        start |= u64(tile == '.' ? 0 : tile <= '9' ? tile - '0' : tile - 'a' + 10) << 4 * i;
        goal |= u64((i + 1) % cells) << 4 * i;
        if (i >= cols) neighbours[i].push_back(i - cols);
        if (i % cols < cols - 1) neighbours[i].push_back(i + 1);
        if (i + cols < cells) neighbours[i].push_back(i + cols);
        if (i % cols > 0) neighbours[i].push_back(i - 1);
    }
    if (start == goal) return 0;

    int bits = 10;
    vector<u64> queue{start}, table(1 << bits);
    auto slot = [&](u64 s) -> u64& {
        size_t i = (s ^ s >> 32) * 0x9E3779B97F4A7C15 >> (64 - bits);
        while (table[i] && table[i] != s) i = (i + 1) & (table.size() - 1);
        return table[i];
    };
    slot(start) = start;
    for (size_t head = 0, moves = 1; head < queue.size(); moves++) {
        for (size_t end = queue.size(); head < end; head++) {
            if (queue.size() * 2 > table.size()) {
                table.assign(size_t(1) << ++bits, 0);
                for (u64 s : queue) slot(s) = s;
            }
            const u64 s = queue[head], ones = 0x1111111111111111;
            int gap = __builtin_ctzll((s - ones) & ~s & ones << 3) / 4;  // the lowest zero nibble
            for (int from : neighbours[gap]) {
                u64 tile = s >> 4 * from & 15, next = s ^ tile << 4 * from ^ tile << 4 * gap;
                if (next == goal) return moves;
                if (u64& place = slot(next); !place) queue.push_back(place = next);
            }
        }
    }
    return -1;
}

int main() { answer_each_grid(solve); }
