#include "layout/register_groups.h"
#include "layout/shared_layout.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace gs {
namespace {

const BankModel::Rule wideRead{16, Direction::Read, 32, {1, 2, 4}};
const BankModel banks{{wideRead, {16, Direction::Write, 32, {1, 2, 4}}}};

int powerOfTwo(int least, int most) {
  return 1 << *rc::gen::inRange(least, most + 1);
}

TEST(LinearLayout, XorsTheBasesOfTheSetBits) {
  LinearLayout layout{{{0, 1}}, {{1, 0}, {2, 0}, {0, 2}}};
  EXPECT_EQ(layout.at(1, 5), (Coord{1, 3}));
  EXPECT_EQ(layout.shape(), (Coord{4, 4}));
  EXPECT_TRUE(layout.coversShape());
  layout.lanes[1] = {1, 2};
  EXPECT_EQ(layout.shape(), (Coord{2, 4}));
  layout.lanes[2] = {0, 1};
  layout.lanes[0] = {1, 3};
  EXPECT_FALSE(layout.coversShape());
}

TEST(TileLayout, RepeatsItsUnitOverATileOf96) {
  TileLayout layout{{{{0, 1}}, {{1, 0}, {0, 2}}, {{2, 0}}}, {12, 96}};
  std::set<Coord> held;
  for (int reg = 0; reg < layout.registerCount(); ++reg)
    for (int thread = 0; thread < 8; ++thread)
      held.insert(layout.at(reg, thread % 4, thread / 4));
  EXPECT_EQ(held.size(), 12 * 96);
  EXPECT_EQ(*held.rbegin(), (Coord{11, 95}));
}

TEST(RegisterGroups, TakeOnlyTheStepsThatALaneHolds) {
  TileLayout layout{{{{0, 1}, {8, 0}, {0, 2}}, {{0, 4}, {1, 0}, {2, 0}, {4, 0}}}, {16, 8}};
  RegisterGroups groups = groupContiguous(layout, runSteps(true, 8));
  EXPECT_EQ(groups.members, (std::vector{0, 1, 4, 5}));
  EXPECT_EQ(groups.firsts, (std::vector{0, 2}));
}

TEST(Banks, CountExtraCyclesAndShareAWord) {
  BankModel::Rule rule{4, Direction::Read, 32, {1, 2}};
  EXPECT_EQ(conflictCycles(rule, std::vector<int64_t>{0, 4, 8, 12}), 0);
  EXPECT_EQ(conflictCycles(rule, std::vector<int64_t>{0, 128, 256, 384}), 3);
  EXPECT_EQ(conflictCycles(rule, std::vector<int64_t>{0, 0, 2, 128}), 1);
  EXPECT_EQ(conflictCycles(rule, std::vector<int64_t>{0, inactiveLane, 4, 8, 128, 0, 4, 8}), 1);
}

RC_GTEST_PROP(Banks, TheFormulaEqualsEnumeration, ()) {
  int bytes = powerOfTwo(2, 4);
  BankModel::Rule rule{bytes, Direction::Read, powerOfTwo(5, 6),
                       *rc::gen::elementOf(std::vector<std::vector<unsigned>>{
                           {1, 2, 20}, {1, 2, 4, 8}, {1, 2, 4, 8, 16}})};
  std::vector<unsigned> bases(6);
  for (unsigned& basis : bases)
    basis = bytes * *rc::gen::resize(100, rc::gen::inRange(0, 512));
  std::vector<int64_t> addresses(64);
  for (int lane = 0; lane < 64; ++lane)
    for (int bit = 0; bit < 6; ++bit)
      addresses[lane] ^= lane >> bit & 1 ? bases[bit] : 0;
  RC_ASSERT(linearConflictCycles(rule, bases) == conflictCycles(rule, addresses));
}

RC_GTEST_PROP(SharedLayout, ASolvedSwizzleIsFreeOfConflictsAndLosesNoElement, ()) {
  SharedLayout layout{{32 * *rc::gen::element(1, 2, 3), powerOfTwo(4, 7)}, 2};
  std::vector<Coord> alongLines;
  for (int element = 8; element < 64; element *= 2)
    alongLines.push_back({element / layout.shape.col, element % layout.shape.col});
  std::array accesses{LaneAccess{Direction::Write, 16, alongLines},
                      LaneAccess{Direction::Read, 16, {{1, 0}, {2, 0}, {4, 0}}}};
  RC_ASSERT(conflictCycles(wideRead, laneAddresses(layout, accesses[1])) > 0);
  layout.swizzle = solveSwizzle(layout, accesses, banks);
  for (const LaneAccess& access : accesses)
    RC_ASSERT(conflictCycles(wideRead, laneAddresses(layout, access)) == 0);

  std::set<int> addresses;
  for (int row = 0; row < layout.shape.row; ++row)
    for (int col = 0; col < layout.shape.col; ++col) {
      addresses.insert(layout.address({row, col}));
      RC_ASSERT(layout.elementAt(layout.address({row, col})) == (Coord{row, col}));
    }
  RC_ASSERT(std::ssize(addresses) * 2 == layout.bytes());
  RC_ASSERT(*addresses.rbegin() == layout.bytes() - 2);
}

} // namespace
} // namespace gs
