// Reads grids of digits 1-9, the cost of entering each cell.
// Prints for each the least cost from top left to bottom right, at most 3 steps straight and no reversing, or -1.
#include <climits>
#include <cstdint>
#include <string>
#include <vector>

#include "grids.h"

using namespace std;

// A state is 16 * cell + 4 * heading + the length of the run so far: the same graph as examples/crucible.maze describes.
int solve(const vector<string>& grid) {
    int rows = grid.size(), cols = grid[0].size(), width = cols + 1;
    vector<uint8_t> price((rows + 2) * width);  // 0 off the board
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) price[(r + 1) * width + c] = grid[r][c] - '0';
    const int start = width, goal = rows * width + cols - 1, offset[4] = {-width, 1, width, -1};

    vector<int> best(16 * price.size(), INT_MAX), buckets[16];
    size_t pending = 0;
    auto reach = [&](int state, int cost) {
        if (cost >= best[state]) return;
        best[state] = cost;
        buckets[cost & 15].push_back(state);
        pending++;
    };
    reach(16 * start + 4, 0);
    for (int cost = 0; pending; cost++) {
        auto& bucket = buckets[cost & 15];
        for (int state : bucket) {
            if (best[state] != cost) continue;
            int cell = state / 16, heading = state / 4 % 4, run = state % 4;
            if (cell == goal) return cost;
            for (int turn : {0, 3, 1}) {
                int way = (heading + turn) % 4, next = cell + offset[way], length = turn ? 1 : run + 1;
                if (length <= 3 && price[next]) reach(16 * next + 4 * way + length, cost + price[next]);
            }
        }
        pending -= bucket.size();
        bucket.clear();
    }
    return -1;
}

int main() { answer_each_grid(solve); }
