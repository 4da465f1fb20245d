#include "driver/analysis_summary.h"
#include "import/reading.h"
#include "support/files.h"

namespace gs::test {
namespace {

using enum ElementType;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Program& fusion() {
  static auto program = readInput("fusion.mlir");
  return *program;
}

const Problem& in(std::string_view function, size_t index = 0) {
  auto first = std::ranges::find(fusion().ops, function, &Op::function);
  return fusion().ops.at(first - fusion().ops.begin() + index).problem;
}

std::vector<Size> shapeBehind(const Problem& problem, const Access& access) {
  return problem.buffers[access.buffer].shape;
}

TEST(Recognition, LoopsFollowTheMemory) {
  EXPECT_EQ(loopsOf(in("merged_heads")), "M20 N24 K3 K16");
  EXPECT_EQ(loopsOf(in("split_heads")), "M20 N3 N8 K48");
  EXPECT_EQ(loopsOf(in("broadcast_b")), "M120 N24 K48");
  EXPECT_EQ(loopsOf(in("depthwise")), "B8 M2 M7 M7 K3 K3");
  EXPECT_EQ(loopsOf(in("grouped")), "B3 M2 M7 M7 N5 K4 K3 K3");
  EXPECT_EQ(loopsOf(in("packed")), "M2 M8 N5 N8 K3 K4");
  EXPECT_EQ(loopsOf(in("dot")), "K70");
  EXPECT_EQ(loopsOf(in("fused_multiply_add")), "M20 N24 K48");
  EXPECT_EQ(in("grouped").kind, Problem::Kind::ConvForward);
}

TEST(Recognition, ASliceIsAnIndex) {
  const Access& a = in("sliced").a.sources[0];
  EXPECT_EQ(a.dimensions[0], (IndexedDimension{{2, 0, 0}, 3, 1, 50, 64}));
  EXPECT_EQ(a.dimensions[1], (IndexedDimension{{0, 0, 1}, 8, 1, 64, 1}));
}

TEST(Recognition, OnlyZerosThatReachTheProductAreGuards) {
  EXPECT_EQ(in("padded_slice").a.sources[0].dimensions.back(),
            (IndexedDimension{{0, 0, 1}, -3, 1, 40, 0, true}));
  EXPECT_TRUE(in("exp_then_padded").a.sources[0].dimensions[1].guarded);
  for (const char* function : {"padded_with_ones", "padded_then_exp"})
    EXPECT_THAT(shapeBehind(in(function), in(function).a.sources[0]), ElementsAre(20, 48));
}

TEST(Recognition, ProducersFuse) {
  const Problem& scaled = in("group_scales");
  EXPECT_EQ(loopsOf(scaled), "M20 N24 K3 K16");
  EXPECT_TRUE(scaled.b.computed);
  EXPECT_EQ(scaled.b.type, F16);
  ASSERT_EQ(scaled.b.sources.size(), 2);
  EXPECT_EQ(scaled.storedType(scaled.b.sources[0]), U8);

  const Problem& extended = in("extended");
  EXPECT_EQ(std::tuple(extended.a.type, extended.b.type), std::tuple(BF16, U8));
  EXPECT_FALSE(extended.a.computed || extended.b.computed);
  EXPECT_THAT(shapeBehind(in("splat_weights"), in("splat_weights").b.sources[0]),
              ElementsAre(48, 24));
}

TEST(Recognition, ConsumersFuseOnce) {
  EXPECT_THAT(in("gelu").epilogue, ElementsAre("activation with erf", "scale", "truncate to f16"));
  EXPECT_THAT(shapeBehind(in("gelu"), in("gelu").epilogueSources.at(0)), IsEmpty());
  EXPECT_THAT(in("gated", 0).epilogue, ElementsAre("tanh"));
  EXPECT_THAT(in("gated", 1).epilogue, ElementsAre("scale"));
  for (const char* function : {"two_users", "plus_own_transpose", "sine"})
    EXPECT_THAT(in(function).epilogue, IsEmpty()) << function;
}

TEST(Recognition, DynamicSizesAreSymbols) {
  EXPECT_EQ(loopsOf(in("dynamic_tokens")), "M5? N24 K48");
  EXPECT_EQ(loopsOf(in("gram")), "M1? N1? K48");
  EXPECT_EQ(in("gram").symbolCount, 1);
  EXPECT_EQ(in("gram").buffers.size(), 2);
}

TEST(Recognition, ZeroPointsAreEpilogueSources) {
  const Problem& problem = in("zero_points");
  EXPECT_TRUE(problem.hasZeroPoints);
  EXPECT_EQ(problem.a.type, I8);
  EXPECT_EQ(problem.epilogueSources.size(), 2);
}

TEST(Recognition, MemoryIsReadUnlessItWasJustFilled) {
  EXPECT_EQ(in("into_window").buffers.back().use, Buffer::Use::InputOutput);
  EXPECT_EQ(in("in_place").buffers.back().use, Buffer::Use::Output);
  EXPECT_THAT(in("in_place").epilogue, ElementsAre("bias"));
  EXPECT_EQ(in("twice", 0).buffers.back().use, Buffer::Use::Output);
  EXPECT_EQ(in("twice", 1).buffers.back().use, Buffer::Use::InputOutput);
}

TEST(Recognition, LookAlikesSayWhy) {
  ASSERT_EQ(fusion().skipped.size(), 2);
  EXPECT_EQ(fusion().skipped[0].text,
            "subtracting: the body is subf(acc, mulf(a, b)), not acc + a * b");
  EXPECT_THAT(fusion().skipped[1].text, HasSubstr("recurrence"));
}

TEST(Recognition, SharedInputsAreAsExpected) {
  GS_SKIP_WITHOUT_SHARED();
  auto files = nlohmann::json::parse(readFile(sharedPath("inputs/mlir/expected.json")))["files"];
  for (const auto& [name, file] : files.items()) {
    SCOPED_TRACE(name);
    auto program = Program::readFile(sharedPath("inputs/mlir/" + name));
    ASSERT_EQ(program->ops.size(), file["contractions"].size());
    EXPECT_EQ(program->skipped.size(), file.value("not_contractions", nlohmann::json()).size());
    for (size_t i = 0; i < program->ops.size(); ++i) {
      const Op& op = program->ops[i];
      const nlohmann::json& wanted = file["contractions"][i];
      auto size = [&](const char* key) {
        return wanted[key].is_null() ? std::nullopt : std::optional(wanted[key].get<int64_t>());
      };
      auto [batch, m, n, k] = sizesOf(op);
      EXPECT_EQ(std::tuple(batch, m, n, k),
                std::tuple(size("batch"), size("m"), size("n"), size("k")));
      EXPECT_EQ(op.function, wanted["func"].get<std::string>());
      EXPECT_EQ(op.name, wanted.value("name", op.name));
      EXPECT_EQ(nameOf(op.problem.a.type), wanted["a"].get<std::string>());
      EXPECT_EQ(nameOf(op.problem.b.type), wanted["b"].get<std::string>());
      EXPECT_EQ(nameOf(op.problem.accumulator), wanted["c"].get<std::string>());
      EXPECT_EQ(nameOf(op.problem.storedType(op.problem.result)),
                wanted.value("result", wanted["c"].get<std::string>()));
      EXPECT_EQ(op.problem.epilogue.size(), wanted.value("epilogue", nlohmann::json()).size() +
                                                (wanted.value("init", "zero") != "zero"));
      EXPECT_EQ(op.recorded.has_value(), wanted.contains("recorded"));
    }
  }
}

} // namespace
} // namespace gs::test
