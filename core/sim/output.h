#pragma once

#include "sim/simulator.h"

#include <nlohmann/json.hpp>

namespace gs::sim {

nlohmann::ordered_json toJson(const Finding& finding);
nlohmann::ordered_json toJson(const Counters& counters);
/// The findings, the totals and each line's counters.
nlohmann::ordered_json toJson(const Result& result, const Simulator& simulator);

/// A line each for the first few of every kind.
std::string formatFindings(std::span<const Finding> findings);
std::string formatTotals(const Counters& total);
/// A table of the lines that count something.
std::string formatLines(const Result& result, const Simulator& simulator);

} // namespace gs::sim
