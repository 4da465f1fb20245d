#include "input_options.h"

#include "support/columns.h"
#include "target/target_json.h"

#include <fmt/ranges.h>

namespace gs::cli {
namespace {

/// "k+1 k+2 m+8": what each bit of a register or lane number adds to the element.
std::string describeBases(std::span<const Coord> bases, char row, char col) {
  std::vector<std::string> steps;
  for (Coord basis : bases)
    steps.push_back(basis == Coord{} ? "copy"
                    : basis.row      ? fmt::format("{}+{}", row, basis.row)
                                     : fmt::format("{}+{}", col, basis.col));
  return steps.empty() ? "none" : fmt::format("{}", fmt::join(steps, " "));
}

/// The tile, with the lowest lane that holds each element and the element's place in that lane.
std::string drawTile(const LinearLayout& layout, char row, char col) {
  const Coord shape = layout.shape();
  TextRows cells(shape.row + 1, std::vector<std::string>(shape.col + 1));
  cells[0][0] = fmt::format("{}\\{}", row, col);
  for (int i = 0; i < shape.row; ++i)
    cells[i + 1][0] = std::to_string(i);
  for (int i = 0; i < shape.col; ++i)
    cells[0][i + 1] = std::to_string(i);
  for (int lane = layout.laneCount() * layout.subgroupCount() - 1; lane >= 0; --lane)
    for (int reg = 0; reg < layout.registerCount(); ++reg) {
      Coord element = layout.at(reg, lane % layout.laneCount(), lane / layout.laneCount());
      cells[element.row + 1][element.col + 1] = fmt::format("{}.{}", lane, reg);
    }
  return formatColumns(cells, std::string(shape.col + 1, 'r'), "  ");
}

void printOperand(char name, ElementType type, const LinearLayout& layout, char row, char col) {
  const Coord shape = layout.shape();
  fmt::print("\n{}: {}x{} {}, {} per lane\n  lane bits:    {}\n  element bits: {}\n", name,
             shape.row, shape.col, nameOf(type), layout.registerCount(),
             describeBases(layout.lanes, row, col), describeBases(layout.registers, row, col));
  // A wide tile is drawn on its side, to fit a terminal.
  constexpr int widestTile = 16;
  const bool turned = shape.col > widestTile && shape.col > shape.row;
  fmt::print("{}", turned ? drawTile(layout.transposed(), col, row) : drawTile(layout, row, col));
}

class Layout : public Command {
public:
  std::vector<Option> options() override {
    return {{"--arch", &arch, "An architecture, family or product", "T", true},
            {"--intrinsic", &name, "A name that `gemmscope targets T` lists", "NAME", true}};
  }

  ExitStatus run(Invocation& invocation) override {
    const Architecture& chip = *onlyTarget(arch, invocation.stop).arch;
    const Intrinsic& intrinsic = chip.intrinsic(name);
    if (invocation.json) {
      printJson({{"arch", chip.name},
                 {"intrinsic", toJson(intrinsic)},
                 {"a", toJson(intrinsic.aLayout)},
                 {"b", toJson(intrinsic.bLayout)},
                 {"c", toJson(intrinsic.cLayout)},
                 {"repeats_along_n", intrinsic.tile(2).repeats().col}});
      return Fine;
    }
    fmt::print("{} on {}: {}, {} lanes\n"
               "A cell is lane.element, with a lane's elements counted from its lowest bits.\n",
               intrinsic.name, chip.name, intrinsic.mnemonic, intrinsic.subgroupSize);
    if (intrinsic.isForTeams()) {
      fmt::print("{} subgroups run it together, and lanes are counted through all of them.\n"
                 "It reads A and B from shared memory, so no lane holds them.\n",
                 intrinsic.cLayout.subgroupCount());
    } else {
      printOperand('A', intrinsic.a, intrinsic.aLayout, 'm', 'k');
      printOperand('B', intrinsic.b, intrinsic.bLayout, 'k', 'n');
    }
    printOperand('C', intrinsic.c, intrinsic.cLayout, 'm', 'n');
    if (int repeats = intrinsic.tile(2).repeats().col; repeats > 1)
      fmt::print("C is {} such blocks along n, and a lane's elements count on through them.\n",
                 repeats);
    return Fine;
  }

private:
  std::string arch, name;
};

const Registration<Layout>
    registration(11, "layout", "Show which lane holds each element of a matrix instruction",
                 "gemmscope layout --arch gfx942 --intrinsic MFMA_F32_16x16x16_F16");

} // namespace
} // namespace gs::cli
