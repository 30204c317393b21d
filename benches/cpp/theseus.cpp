// Reads one Codeforces 676D labyrinth and prints the fewest minutes, or -1.
// A tight BFS, one state at a time: a byte of doors and a byte of seen rotations for each cell.
#include <cstdint>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    static char line[1 << 16];
    int rows, cols;
    if (scanf("%d %d ", &rows, &cols) != 2) return 1;
    const int width = cols + 2, offset[4] = {-width, 1, width, -1};

    // N, E, S, W are bits 0 to 3, stored twice so that a rotation is one shift.
    uint8_t doors_of[256] = {};
    const uint8_t masks[] = {15, 10, 5, 1, 2, 4, 8, 14, 13, 11, 7, 0};
    for (int i = 0; i < 12; i++) doors_of[int("+-|^>v<URDL*"[i])] = masks[i] * 17;
    vector<uint8_t> doors((rows + 2) * width), seen(doors.size());
    for (int r = 1; r <= rows; r++) {
        if (!fgets(line, sizeof line, stdin)) return 1;
        for (int c = 1; c <= cols; c++) doors[r * width + c] = doors_of[uint8_t(line[c - 1])];
    }

    int r0, c0, r1, c1;
    if (scanf("%d %d %d %d", &r0, &c0, &r1, &c1) != 4) return 1;
    const uint32_t start = r0 * width + c0, goal = r1 * width + c1;
    vector<uint32_t> layer{start * 4}, next;
    seen[start] = 1;
    auto visit = [&](uint32_t cell, uint32_t turn) {
        if (seen[cell] >> turn & 1) return;
        seen[cell] |= 1 << turn;
        next.push_back(cell * 4 + turn);
    };
    for (int minutes = 0; !layer.empty(); minutes++, layer.swap(next), next.clear()) {
        for (uint32_t state : layer) {
            const uint32_t cell = state / 4, turn = state % 4, here = doors[cell] >> (4 - turn);
            if (cell == goal) return printf("%d\n", minutes), 0;
            visit(cell, (turn + 1) % 4);
            for (int d = 0; d < 4; d++)
                if (here >> d & 1 && doors[cell + offset[d]] >> (4 - turn) >> (d ^ 2) & 1) visit(cell + offset[d], turn);
        }
    }
    puts("-1");
}
