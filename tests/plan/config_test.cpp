#include "plan/config.h"
#include "plan/grid.h"
#include "support/error.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace gs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Settings, ReadWhatPeopleType) {
  Settings settings = Settings::parse(
      std::vector<std::string>{"Workgroup = 128X64x32", "split-k=4", "promote_operands=2, 0",
                               "copy=DIRECT", "stages=3", "stages=auto"});
  EXPECT_THAT(settings.assignments(), ElementsAre("workgroup=128x64x32", "promote_operands=0,2",
                                                  "copy=direct", "split_k=4"));
}

TEST(Settings, SayWhatAKeyAccepts) {
  for (auto [assignment, message] : {std::pair{"stages", "KEY=VALUE"},
                                     {"stage=2", "did you mean stages"},
                                     {"stages=0", "such as 1 | 2"},
                                     {"split_k=99999999999999999999", "split_k="},
                                     {"workgroup=128x128", "MxNxK"},
                                     {"workgroup=128x-128x64", "MxNxK"},
                                     {"promote_operands=3", "2 is the result"},
                                     {"tf32=yes", "one of false | true"}})
    EXPECT_THAT([&] { Settings().set(assignment); }, ThrowsMessage<Error>(HasSubstr(message)));
}

TEST(Settings, EveryListedValueIsReadBack) {
  for (const ConfigKey& key : configKeys())
    for (std::string_view value : key.values) {
      std::vector assignments{fmt::format("{}={}", key.name, value)};
      EXPECT_EQ(Settings::parse(assignments).assignments(), assignments);
    }
}

RC_GTEST_PROP(TileOrder, VisitsEveryTileOnce, ()) {
  auto upTo = [](int64_t most) {
    return *rc::gen::resize(100, rc::gen::inRange<int64_t>(1, most + 1));
  };
  int64_t batches = upTo(3), rows = upTo(20), cols = upTo(20);
  TileOrder order{static_cast<int>(upTo(8)), static_cast<int>(upTo(8))};
  order.wholeBands = rows % order.bandRows == 0;
  std::set<std::array<int64_t, 3>> tiles;
  for (int64_t workgroup = 0; workgroup < batches * rows * cols; ++workgroup) {
    auto [batch, row, col] = order.locate(workgroup, batches, rows, cols);
    RC_ASSERT(batch < batches && row < rows && col < cols);
    tiles.insert({batch, row, col});
  }
  RC_ASSERT(std::ssize(tiles) == batches * rows * cols);
}

} // namespace
} // namespace gs
