// Reads 6x6 Rush Hour boards (`.` empty, `#` wall, capitals cars).
// Prints for each the fewest slides that bring car A to the right edge, or -1.
#include <cstdint>
#include <string>
#include <vector>

#include "grids.h"

using namespace std;
using u64 = uint64_t;

struct Car {
    int last;    // the greatest offset along its lane
    u64 at[5];   // the cells that it covers at each offset
};

// A state is three bits for each car: its offset. Car A has the lowest three.
int solve(const vector<string>& grid) {
    u64 drawn[128] = {}, start = 0;
    for (int i = 0; i < 36; i++) drawn[int(grid[i / 6][i % 6])] |= 1ULL << i;
    vector<Car> cars;
    for (int name = 'A'; name <= 'Z'; name++) {
        u64 cells = drawn[name];
        if (!cells) continue;
        int first = __builtin_ctzll(cells), stride = cells >> first & 2 ? 1 : 6;
        int offset = first / stride % 6;
        Car car{6 - __builtin_popcountll(cells), {}};
        for (int p = 0; p <= car.last; p++) car.at[p] = cells >> offset * stride << p * stride;
        start |= u64(offset) << 3 * cars.size();
        cars.push_back(car);
    }
    auto won = [&](u64 s) { return int(s & 7) == cars[0].last; };
    if (won(start)) return 0;

    const u64 empty = ~0ULL;
    int bits = 14, count = cars.size();
    vector<u64> queue, table(1 << bits, empty);
    auto slot = [&](u64 s) -> u64& {
        size_t i = s * 0x9E3779B97F4A7C15 >> (64 - bits);
        while (table[i] != s && table[i] != empty) i = (i + 1) & (table.size() - 1);
        return table[i];
    };
    auto visit = [&](u64 s) {
        if (u64& place = slot(s); place == empty) queue.push_back(place = s);
    };
    visit(start);
    for (size_t head = 0, moves = 1; head < queue.size(); moves++) {
        for (size_t end = queue.size(); head < end; head++) {
            if (queue.size() * 2 > table.size()) {
                table.assign(size_t(1) << ++bits, empty);
                for (u64 s : queue) slot(s) = s;
            }
            u64 s = queue[head], taken = drawn['#'];
            for (int i = 0; i < count; i++) taken |= cars[i].at[s >> 3 * i & 7];
            for (int i = 0; i < count; i++) {
                const Car& car = cars[i];
                int offset = s >> 3 * i & 7;
                u64 others = taken ^ car.at[offset], unit = 1ULL << 3 * i, back = s, forth = s;
                for (int p = offset - 1; p >= 0 && !(car.at[p] & others); p--) visit(back -= unit);
                for (int p = offset + 1; p <= car.last && !(car.at[p] & others); p++) visit(forth += unit);
                if (i == 0 && won(forth)) return moves;
            }
        }
    }
    return -1;
}

int main() { answer_each_grid(solve); }
