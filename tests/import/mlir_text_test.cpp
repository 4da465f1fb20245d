#include "driver/analysis_summary.h"
#include "import/reading.h"
#include "support/files.h"

namespace gs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// With the op on line 2.
std::string function(std::string_view op, std::string_view a = "4x8xf16",
                     std::string_view b = "8x6xf16", std::string_view c = "4x6xf32",
                     std::string_view tail = "") {
  return fmt::format(
      "func.func @f(%a: tensor<{1}>, %b: tensor<{2}>, %c: tensor<{3}>) -> tensor<{3}> {{\n"
      "  %r = {0} ins(%a, %b : tensor<{1}>, tensor<{2}>) outs(%c : tensor<{3}>) -> tensor<{3}>{4}\n"
      "  return %r : tensor<{3}>\n}}\n",
      op, a, b, c, tail);
}

const std::string matmul = function("linalg.matmul");

TEST(MlirText, ReadsTheSameHoweverItWasSaved) {
  std::string crlf;
  for (char c : matmul)
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
  std::string cr = "// old\n" + matmul;
  std::ranges::replace(cr, '\n', '\r');
  for (const std::string& text :
       {cr, "\xEF\xBB\xBF" + matmul, crlf, "// gr\u00fcn {{ \"\n\n" + matmul,
        "// from hipblaslt-bench -m 4\n" + matmul, "module {" + matmul + "}"})
    EXPECT_EQ(read(text)->ops.at(0).problem, read(matmul)->ops[0].problem) << text;
}

TEST(MlirText, LocationsKeepTheUsersLines) {
  const Op op = read(function("linalg.matmul", "4x8xf16", "8x6xf16", "4x6xf32",
                              R"( loc("proj"("model.py":90:4)))"))
                    ->ops.at(0);
  EXPECT_EQ(op.name, "proj");
  EXPECT_EQ(op.place, (Place{2, 8}));
}

TEST(MlirText, EachModuleOfADumpIsReadByItself) {
  auto program =
      read(matmul + "// -----\nfunc.func @broken(\n// -----// IR Dump //----- //\n" + matmul);
  ASSERT_EQ(program->ops.size(), 2);
  EXPECT_EQ(program->ops[1].place.line, 9);
  EXPECT_EQ(program->skipped.at(0).place.line, 6);
}

TEST(MlirText, OlderSpellingsAreUpgradedWithANote) {
  for (auto [op, a, b, c, trans] : std::to_array<std::array<const char*, 5>>({
           {"linalg.matmul_transpose_a", "8x4xf16", "8x6xf16", "4x6xf32", "tn"},
           {"linalg.matmul_transpose_b", "4x8xf16", "6x8xf16", "4x6xf32", "nt"},
           {"linalg.batch_matmul_transpose_a", "1x8x4xf16", "1x8x6xf16", "1x4x6xf32", "tn"},
           {"linalg.batch_matmul_transpose_b", "1x4x8xf16", "1x6x8xf16", "1x4x6xf32", "nt"},
       })) {
    auto program = read(function(op, a, b, c));
    const Problem wanted =
        Program::read(sourceOf(parseGemm("4x6x8", "f16,f16,f32", trans)))->ops[0].problem;
    EXPECT_EQ(program->ops.at(0).problem.a, wanted.a);
    EXPECT_EQ(program->ops[0].problem.b, wanted.b);
    EXPECT_EQ(program->notes.at(0).place.line, 2);
  }
  for (const char* op : {"linalg.matmul_unsigned", "linalg.matmul_unsigned {tag = 1}"})
    EXPECT_EQ(read(function(op, "4x8xi8", "8x6xi8", "4x6xi32"))->ops.at(0).problem.a.type,
              ElementType::U8);

  auto program = read(R"(func.func @f(%x: tensor<32xf32>, %b: tensor<8x6xf32>) -> tensor<4x6xf32> {
    %a = tensor.expand_shape %x [[0, 1]] : tensor<32xf32> into tensor<4x8xf32>
    %e = linalg.init_tensor [4, 6] : tensor<4x6xf32>
    %r = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x6xf32>) outs(%e : tensor<4x6xf32>) -> tensor<4x6xf32>
    %s = linalg.elemwise_unary {fun = #linalg.unary_fn<exp>} ins(%r : tensor<4x6xf32>) outs(%e : tensor<4x6xf32>) -> tensor<4x6xf32>
    %t = arith.maxf %s, %s : tensor<4x6xf32>
    return %t : tensor<4x6xf32>
  })");
  EXPECT_THAT(program->ops.at(0).problem.epilogue, ElementsAre("exp", "maximumf"));
  EXPECT_EQ(program->notes.size(), 4);
}

TEST(MlirText, ConstantsAreBuffersWhateverTheirForm) {
  std::string hex(size_t{2} * 2 * 64 * 64, '1');
  for (const std::string& value : {"dense<\"0x" + hex + "\">", std::string("dense_resource<w>"),
                                   std::string("dense_resource<__elided__>")}) {
    std::string text = function("linalg.matmul", "4x64xf16", "64x64xf16", "4x64xf32");
    text.replace(text.find("%b"), 2, "%unused");
    text.insert(text.find('\n') + 1, "%b = arith.constant " + value + " : tensor<64x64xf16>\n");
    text += "{-#\n dialect_resources: { builtin: { w: \"0x02000000" + hex + "\" } }\n#-}\n";
    EXPECT_EQ(read(text)->ops.at(0).place.line, 3);
    EXPECT_EQ(loopsOf(read(text)->ops[0].problem), "M4 N64 K64");
  }
}

TEST(MlirText, BadInputIsNamedWithItsPlace) {
  EXPECT_EQ(errorOf(" \n"), "1: the input is empty");
  EXPECT_THAT(errorOf({"\x7f"
                       "ELF\0\0",
                       6}),
              HasSubstr("binary"));
  EXPECT_THAT(errorOf("ML\xefR"), HasSubstr("bytecode"));
  EXPECT_THAT(errorOf("\xff\xfe"
                      "f"),
              HasSubstr("UTF-16"));
  EXPECT_THAT(errorOf("Dear reader,"), HasSubstr("found neither"));
  EXPECT_THAT(errorOf(matmul.substr(0, 120)), StartsWith("2: "));
  EXPECT_THAT(errorOf("\n" + function("linalg.matmul", "4x9xf16")), StartsWith("3: "));
  EXPECT_THAT(errorOf(function("linalg.matmul", "0x8xf16", "8x6xf16", "0x6xf32")),
              testing::AllOf(StartsWith("2: "), HasSubstr("is empty")));
  EXPECT_THAT(errorOf(function("linalg.matmul", "4294967296x8xf16", "8x6xf16", "4294967296x6xf32")),
              HasSubstr("the limit is"));
  EXPECT_EQ(errorOf("module {\n\"a.b\"() {c = " + std::string(100'000, '[')),
            "2: brackets nest more than 200 deep");
  EXPECT_THAT(errorOf("#m = affine_map<(d) -> (" + std::string(100'000, '-') + "d)>"),
              HasSubstr("does not end within"));
}

TEST(MlirText, TooManyOpsAreRefusedBeforeParsing) {
  // None of these would parse.
  auto errorWith = [](std::string_view op) {
    std::string text = "module {\n";
    for (int i = 0; i < 20'001; ++i)
      text += op;
    return errorOf(text);
  };
  for (std::string_view product : {"linalg.batch_matmul\n", "\"linalg.conv_2d\"()\n",
                                   "linalg.generic [\"reduction\"] { arith.mulf linalg.yield }\n"})
    EXPECT_EQ(errorWith(product), "20002: there are more than 20000 ops") << product;
  for (std::string_view other :
       {"linalg.fill\n", "x // linalg.matmul\n", "loc(\"linalg.matmul\")\n",
        "linalg.generic [\"parallel\"] { arith.mulf linalg.yield }\n"})
    EXPECT_THAT(errorWith(other), testing::Not(HasSubstr("more than"))) << other;
}

TEST(MlirText, EveryCutGivesAnErrorOrTheOps) {
  std::string text = readFile(sourcePath("tests/import/inputs/iree.mlir"));
  for (size_t end = text.find("module {") + 8; end + 2 < text.size(); end += 37)
    EXPECT_NE(errorOf(text.substr(0, end)), "no error") << end;
}

TEST(MlirText, HigherDialectsGetTheCommandThatConvertsThem) {
  EXPECT_THAT(errorOf("func.func @f(%a: tensor<4xf32>) {\n %0 = stablehlo.dot_general %a, %a"),
              testing::AllOf(StartsWith("2: "), HasSubstr("--stablehlo-legalize-to-linalg")));
  EXPECT_THAT(errorOf("func.func @f() {\n %0 = \"stablehlo.dot\"() : () -> f32\n return\n}"),
              HasSubstr("StableHLO"));
  EXPECT_THAT(errorOf("func.func @f(%a: !torch.vtensor<[4],f32>) {\n %0 = torch.aten.mm %a, %a"),
              HasSubstr("torch-mlir-opt"));
}

TEST(Iree, ADumpGivesItsOpsAndItsChoices) {
  auto program = readInput("iree.mlir");
  ASSERT_EQ(program->ops.size(), 2);
  const Op& op = program->ops[0];
  EXPECT_EQ(op.place.line, 27);
  EXPECT_EQ(describeSizes(op), "?x256x96");
  EXPECT_TRUE(op.problem.epilogue.empty());
  EXPECT_EQ(op.recorded->arch, "gfx1201");
  EXPECT_THAT(op.recorded->assignments,
              ElementsAre("intrinsic=WMMA_F32_16x16x16_F16", "workgroup=64x128x32", "subgroups=2x2",
                          "subgroup_size=32", "promote_operands=0,1", "split_k=1"));
  EXPECT_EQ(program->ops[1].place.line, 48);
  EXPECT_THAT(program->notes.at(0).text, HasSubstr("multiple of 16, at most 4096"));
  EXPECT_EQ(program->skipped.at(0).place.line, 42);
  EXPECT_THAT(program->skipped[0].text, HasSubstr("iree_linalg_ext.attention"));

  Analysis analysis =
      analyze(program->withRecordedConfigs(), {{findTarget("gfx1201"), {.stages = 1}}});
  EXPECT_EQ(analysis.cells[0][0].plan->config.workgroup, (TileShape{64, 128, 32}));
  EXPECT_EQ(analysis.cells[0][0].plan->config.stages, 1);
}

TEST(Iree, AnOpOverSeveralLinesMovesNoOther) {
  std::string text = matmul;
  text.insert(text.find('\n') + 1, "%x =\nutil.global.load @x : tensor<4xf32,\n#encoding.e>\n");
  EXPECT_EQ(read(text)->ops.at(0).place.line, 5);
}

TEST(Triton, EachDotHasATileAndTritonsChoice) {
  auto program =
      read(R"(#mma = #ttg.nvidia_mma<{versionMajor = 2, warpsPerCTA = [2, 2], instrShape = [16, 8]}>
#plain = #ttg.blocked<{order = [1, 0]}>
module attributes {ttg.target = "cuda:80"} {
  tt.func public @k() {
    %0 = tt.dot %a, %b, %c, inputPrecision = tf32 : tensor<64x32xf32, #ttg.dot_op<{opIdx = 0, parent = #mma}>> * tensor<32x128xf32, #ttg.dot_op<{opIdx = 1, parent = #mma}>> -> tensor<64x128xf32, #mma>
    %1 = tt.dot %a, %b, %c : tensor<16x16xf32, #plain> * tensor<16x16xf32, #plain> -> tensor<16x16xf32, #plain>
    %2 = tt.dot_scaled %a scale %s, %b, %c : tensor<16x16xi8>
  }
})");
  ASSERT_EQ(program->ops.size(), 2);
  EXPECT_EQ(describeSizes(program->ops[0]), "tile 64x128x32");
  EXPECT_THAT(describe(*program->ops[0].recorded),
              StartsWith("Triton for sm_80: matrix_instruction = yes"));
  EXPECT_THAT(describe(*program->ops[1].recorded), HasSubstr("matrix_instruction = no"));
  EXPECT_THAT(program->skipped.at(0).text, HasSubstr("tt.dot_scaled"));
  Analysis analysis = analyze(program, {{findTarget("sm_80")}});
  EXPECT_EQ(verdictOf(analysis, 0, 0), Verdict::Native);
  EXPECT_EQ(verdictOf(analysis, 1, 0), Verdict::Maybe);
}

TEST(GemmOptions, ReadAsPeopleTypeThem) {
  GemmSpec clean = parseGemm("4096x512x64", "f16,f16,f32", "nt");
  EXPECT_EQ(parseGemm("4096X512X64", "fp16, half, FP32", "NT"), clean);
  EXPECT_EQ(parseGemm(" 4096 \u00d7 512 \u00d7 64", "f16,f16,f32", "nt"), clean);
  auto dynamic = Program::read(sourceOf(parseGemm("?x5x?", "u8,i8,f16", "tn", "?")));
  EXPECT_EQ(loopsOf(dynamic->ops.at(0).problem), "B1? M1? N5 K1?");
  EXPECT_EQ(describeTypes(dynamic->ops[0]), "u8 x i8 -> f16");
  for (const char* sizes :
       {"4x4", "0x4x4", "4x-4x4", "4x4x1e3", "4x4x99999999999999999999", "2000000000x2000000000x1"})
    EXPECT_THROW(parseGemm(sizes, "f16,f16,f32"), Error) << sizes;
  EXPECT_THAT([] { parseGemm("4x4x4", "tf32,tf32,f32"); }, failsWith("--set tf32=true"));
}

TEST(GemmOptions, EveryTypeCombinationIsValidLinalg) {
  constexpr std::array types{"f64",        "f32", "f16", "bf16", "f8E5M2",
                             "f8E4M3FNUZ", "i8",  "u8",  "i32"};
  for (size_t i = 0; i < types.size() * types.size(); ++i) {
    std::string abc = fmt::format("{},{},{}", types[i / types.size()], types[i % types.size()],
                                  types[i * 5 / 7 % types.size()]);
    EXPECT_EQ(loopsOf(Program::read(sourceOf(parseGemm("3x4x5", abc)))->ops.at(0).problem),
              "M3 N4 K5")
        << abc;
  }
}

} // namespace
} // namespace gs::test
