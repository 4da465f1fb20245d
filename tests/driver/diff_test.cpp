#include "driver/diff_lines.h"
#include "driver/report.h"
#include "harness/syntaxes.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace gs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

size_t commonLength(const std::vector<int>& left, const std::vector<int>& right) {
  std::vector<size_t> row(right.size() + 1);
  for (int symbol : left) {
    std::vector<size_t> above = row;
    for (size_t j = 1; j < row.size(); ++j)
      row[j] = symbol == right[j - 1] ? above[j - 1] + 1 : std::max(above[j], row[j - 1]);
  }
  return row.back();
}

RC_GTEST_PROP(DiffLines, TheCommonSubsequenceIsALongestOne, ()) {
  int symbols = *rc::gen::inRange(2, 40);
  auto sequence =
      rc::gen::scale(3, rc::gen::container<std::vector<int>>(rc::gen::inRange(0, symbols)));
  std::vector<int> left = *sequence, right = *sequence;
  std::vector<std::pair<int, int>> pairs = commonSubsequence(left, right);
  RC_ASSERT(pairs.size() == commonLength(left, right));
  std::pair last{-1, -1};
  for (auto [i, j] : pairs) {
    RC_ASSERT(i > last.first && j > last.second && left[i] == right[j]);
    last = {i, j};
  }
}

std::vector<AlignedRow> aligned(const std::vector<std::string>& texts) {
  std::list<Listing> listings;
  std::vector<const Listing*> all;
  for (const std::string& text : texts)
    all.push_back(&listings.emplace_back(Listing{.syntax = &mlirSyntax, .text = text}));
  return alignLines(all);
}

RC_GTEST_PROP(DiffLines, EveryLineIsInOneRowInOrder, ()) {
  auto line = rc::gen::element<std::string>("%1 = add %2\n", "%3 = add 4\n", "mul\n", "\n", "}\n");
  std::vector<std::string> texts(*rc::gen::inRange(1, 5));
  for (std::string& text : texts)
    for (const std::string& each : *rc::gen::container<std::vector<std::string>>(line))
      text += each;
  std::vector<int> next(texts.size());
  for (const AlignedRow& row : aligned(texts))
    for (size_t t = 0; t < texts.size(); ++t) {
      bool inOrder = row.lines[t] == AlignedRow::gap ? !row.same : row.lines[t] == next[t]++;
      RC_ASSERT(inOrder);
      if (row.same)
        RC_ASSERT(linesOf(texts[t])[row.lines[t]] == linesOf(texts[0])[row.lines[0]]);
    }
  for (size_t t = 0; t < texts.size(); ++t)
    RC_ASSERT(next[t] == linesOf(texts[t]).size());
}

TEST(DiffLines, NumberingIsIgnoredButNumbersAreNot) {
  auto comparer = [](const Syntax& syntax) {
    return [&syntax](std::string_view a, std::string_view b) {
      return withoutNumbering(a, syntax) == withoutNumbering(b, syntax);
    };
  };
  auto mlir = comparer(mlirSyntax), llvm = comparer(llvmSyntax);
  auto amdgcn = comparer(assemblySyntaxOf("gfx942")), ptx = comparer(assemblySyntaxOf("sm_80"));
  EXPECT_TRUE(mlir("%3 = arith.addf %arg1, %cst_0 : f32", "  %17 = arith.addf %2, %cst : f32"));
  EXPECT_TRUE(llvm("br label %12, !dbg !40", "br label %7, !dbg !9"));
  EXPECT_TRUE(llvm("41:   ; preds = %3", "7:      ; preds = %12"));
  EXPECT_TRUE(amdgcn("v_mfma a[0:15], v[2:3], s4", "v_mfma a[16:31], v[40:41], s12"));
  EXPECT_TRUE(amdgcn("s_cbranch_scc1 .LBB0_1", "s_cbranch_scc1 .LBB2_14"));
  EXPECT_TRUE(ptx("@%p1 bra $L__BB0_3;", "@%p9 bra $L__BB0_11;"));
  EXPECT_FALSE(mlir("%c = arith.constant 4 : i32", "%c = arith.constant 8 : i32"));
  EXPECT_FALSE(mlir("vector<4xf16>", "vector<8xf16>"));
  EXPECT_FALSE(mlir("affine_map<()[s0, s1] -> (s0)>", "affine_map<()[s0, s1] -> (s1)>"));
  EXPECT_FALSE(amdgcn("ds_read_b64 v1 offset:16", "ds_read_b64 v1 offset:32"));
  EXPECT_FALSE(amdgcn("v_mov v1, v2", "v_mov v1, s2"));
  EXPECT_FALSE(ptx("mov.u32 %r1, %tid.x;", "mov.u32 %r1, %tid.y;"));
  EXPECT_FALSE(ptx("add.s32 %r1", "add.s64 %r1"));
}

TEST(DiffLines, ChangedLinesArePairedByTheirOperation) {
  std::vector<AlignedRow> rows =
      aligned({"begin\n%1 = load 4\nend\n", "begin\nbarrier\n%7 = load 8\nend\n"});
  ASSERT_EQ(rows.size(), 4);
  EXPECT_THAT(rows[1].lines, ElementsAre(AlignedRow::gap, 1));
  EXPECT_THAT(rows[2].lines, ElementsAre(1, 2));
  EXPECT_FALSE(rows[2].same);
  EXPECT_TRUE(rows[3].same);
}

class Diff : public testing::Test {
protected:
  using Sides = std::vector<std::pair<const char*, std::vector<std::string>>>;

  void compareSides(const char* types, const Sides& wanted, std::optional<Stage> stage = {}) {
    Source source = sourceOf(parseGemm("128x128x256", types, "nt"));
    source.name = "<script>.mlir";
    program = Program::read(source);
    std::vector<gs::Setup> setups;
    for (const auto& [target, assignments] : wanted)
      setups.push_back({findTarget(target), Settings::parse(assignments)});
    sides = compileSides(program, 0, setups, stage);
    aspects = compare(program->ops[0], sides);
  }
  const Aspect& aspect(std::string_view name) const {
    return aspects.at(std::ranges::find(aspects, name, &Aspect::name) - aspects.begin());
  }

  std::shared_ptr<const Program> program;
  std::vector<Side> sides;
  std::vector<Aspect> aspects;
};

TEST_F(Diff, ACapabilityIsNamedAsTheCause) {
  compareSides("f8E4M3FNUZ,f8E4M3FNUZ,f32", {{"gfx942", {}}, {"gfx950", {}}});
  EXPECT_THAT(aspect("verdict").values, ElementsAre("native", "widened"));
  EXPECT_THAT(aspect("verdict").cause, HasSubstr("instructions for f8E4M3FNUZ x f8E4M3FNUZ"));
  EXPECT_THAT(aspect("verdict").cause, testing::EndsWith(" / none"));
  EXPECT_FALSE(aspect("subgroup_size").differs);
  EXPECT_TRUE(aspect("time").estimated);
  EXPECT_TRUE(std::ranges::is_partitioned(aspects, &Aspect::differs));
  for (const Aspect& each : aspects)
    EXPECT_EQ(each.cause.empty(), !each.differs) << each.name;
}

TEST_F(Diff, ASettingIsNamedAsTheCause) {
  compareSides("f16,f16,f32", {{"gfx942", {"stages=1", "workgroup=64x64x64", "swizzle=xor"}},
                               {"gfx942", {"stages=1", "workgroup=64x64x64", "swizzle=pad"}}});
  EXPECT_EQ(sides[1].label, "gfx942 swizzle=pad");
  EXPECT_THAT(aspect("swizzle").cause, HasSubstr("set"));
  EXPECT_THAT(aspect("shared memory").cause, HasSubstr("swizzle"));
}

TEST_F(Diff, ARefusedSideSaysWhyAndTheOthersAreCompared) {
  compareSides("f16,f16,f32", {{"gfx1100", {"copy=direct"}}, {"gfx942", {}}, {"sm_80", {}}});
  EXPECT_THAT(sides[0].failure, HasSubstr("direct"));
  EXPECT_EQ(aspect("verdict").values[0], "refused");
  EXPECT_THAT(aspect("subgroup_size").values, ElementsAre("-", "64", "32"));
}

TEST_F(Diff, TheReportStandsAloneAndEscapesText) {
  compareSides("f16,f16,f32", {{"gfx942", {}}, {"sm_80", {}}}, Stage::Distributed);
  std::string html = htmlReport(*program, 0, sides, Stage::Distributed);
  EXPECT_THAT(html, HasSubstr("&lt;script&gt;.mlir"));
  EXPECT_THAT(html, HasSubstr("vector&lt;"));
  EXPECT_THAT(html, HasSubstr("time (estimate)"));
  for (const char* outside : {"<script", "<link", "src=", "url("})
    EXPECT_THAT(html, Not(HasSubstr(outside)));
}

} // namespace
} // namespace gs
