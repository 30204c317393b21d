#pragma once
#include <iostream>
#include <string>
#include <vector>

// Prints what `solve` gives for each grid of standard input. Blank lines separate them, and `;` starts a name.
template <class Solve> void answer_each_grid(Solve solve) {
    std::ios::sync_with_stdio(false);
    std::vector<std::string> grid;
    for (std::string line; getline(std::cin, line) || !grid.empty(); line.clear()) {
        if (!line.empty() && line[0] != ';') {
            grid.push_back(line);
        } else if (!grid.empty()) {
            std::cout << solve(grid) << '\n';
            grid.clear();
        }
    }
}
