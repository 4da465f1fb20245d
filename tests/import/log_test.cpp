#include "driver/analysis_summary.h"
#include "import/limits.h"
#include "import/logs/bench_line.h"
#include "import/logs/log_reader.h"
#include "import/reading.h"
#include "support/files.h"
#include "support/text.h"

namespace gs::test {
namespace {

using enum ElementType;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string linear =
    "hipblaslt-bench --api_method c -m 96 -n 7 -k 40 --lda 48 --ldb 40 --ldc 96 --ldd 96 --alpha "
    "0.5 --beta 1 --transA T --transB N --batch_count 1 --scaleA 2 --scaleB 0 --bias_vector "
    "--a_type f16_r --b_type bf16_r --c_type f32_r --d_type f16_r --bias_type f32_r "
    "--compute_type f32_r --activation_type gelu";
const std::string batched =
    "rocblas-bench -f gemm_strided_batched -r f32_r --transposeA N --transposeB T -m 9 -n 5 -k 4 "
    "--alpha 1 --lda 9 --stride_a 0 --ldb 5 --stride_b 24 --beta 0 --ldc 9 --stride_c 45 "
    "--batch_count 3";
const std::string convolution =
    "MIOpen(HIP): Command [LogCmdConvolution] ./bin/MIOpenDriver convfp16 -n 2 -c 6 -H 9 -W 8 -k 4 "
    "-y 3 -x 1 -p 1 -q 0 -u 2 -v 1 -l 1 -j 1 -m conv -g 2 -F 4";
const std::string trace =
    "[cublasLt][1][Trace][cublasLtMatmul] A=0X10 Adesc=[type=R_16F rows=8 cols=6 ld=8] B=0X20 "
    "Bdesc=[type=R_16F rows=8 cols=5 ld=5 order=ORDER_ROW] C=0X30 Cdesc=[type=R_16F rows=6 cols=5 "
    "ld=6] D=0X30 Ddesc=[type=R_16F rows=6 cols=5 ld=6] computeDesc=[computeType=COMPUTE_32F "
    "transa=OP_T] beta=?";
const std::string tuned =
    "ScaledGemmTunableOp_Float8_e4m3fn_Float8_e4m3fn_Half_TN,tn_32_7_64_ld_64_64_32_rw_1_bias_None";
const std::string config = "-t i8 -transA true -transB false -g 2 -m 3 -n 4 -k 5";
const std::array samples{&linear, &batched, &convolution, &trace, &tuned, &config};

std::vector<Workload> workloadsOf(const Contents& contents) {
  std::vector<Workload> workloads;
  for (const Op& op : contents.ops)
    workloads.push_back(*op.workload);
  return workloads;
}

TEST(Log, ColumnMajorOperandsKeepWhatIsTheirOwn) {
  GemmSpec wanted{7,     96,   40, 1, {BF16}, {F16, true, 48, {}, MatrixSpec::Scale::Vector},
                  {F32}, {F16}};
  wanted.alpha = 0.5;
  wanted.beta = 1;
  wanted.bias = GemmSpec::Bias::AlongN;
  wanted.activation = GemmSpec::Activation::Gelu;
  EXPECT_EQ(specOf<GemmSpec>(linear), wanted);
  EXPECT_EQ(read(linear)->ops[0].asLogged, "column-major TN m=96 n=7 k=40");
  EXPECT_THAT(
      read(linear)->ops[0].problem.epilogue,
      ElementsAre("scale", "scale", "add", "bias", "activation with tanh", "truncate to f16"));

  EXPECT_EQ(specOf<GemmSpec>(batched),
            (GemmSpec{5, 9, 4, 3, {F32, true, {}, 24}, {F32, false, {}, 0}, {}, {F32}}));
  EXPECT_EQ(describeSizes(read(batched)->ops[0]), "3x5x9x4");
}

TEST(Log, ATraceHasAnOrderPerMatrix) {
  auto gemm = specOf<GemmSpec>(trace);
  EXPECT_EQ(std::tuple(gemm.m, gemm.n, gemm.k), std::tuple(5, 6, 8));
  EXPECT_TRUE(gemm.a.transposed && gemm.b.transposed && !gemm.d.transposed);
  EXPECT_EQ(gemm.beta, std::nullopt);
}

std::string hipTrace(std::string_view operands, std::string_view result, std::string_view compute,
                     std::string_view scalars = "alpha=1 beta=0") {
  return fmt::format(
      "[2026-01-05 09:00:00][HIPBLASLT][77][Trace][rocblaslt_matmul] A=0x10 Adesc=[type={0} rows=8 "
      "cols=6 ld=8] "
      "B=0x20 Bdesc=[type={0} rows=8 cols=5 ld=8] C=0x30 Cdesc=[type={1} rows=6 cols=5 ld=6] "
      "D=0x30 Ddesc=[type={1} rows=6 cols=5 ld=6] "
      "computeDesc=[computeType={2} scaleType=R_32F transA=OP_T transB=OP_N "
      "epilogue=EPILOGUE_DEFAULT biasPointer=0x0] workSpace=0 workSpaceSizeInBytes=0 {3} stream=0",
      operands, result, compute, scalars);
}

TEST(Log, AHipblasltTraceHasWordsOfItsOwn) {
  EXPECT_EQ(read(hipTrace("R_16F", "R_16F", "COMPUTE_32F"))->ops.at(0).name, "hipBLASLt");
  EXPECT_TRUE(specOf<GemmSpec>(hipTrace("R_32F", "R_32F", "COMPUTE_32XF")).allowsTf32);
  EXPECT_EQ(specOf<GemmSpec>(hipTrace("R_32F", "R_32F", "COMPUTE_32F_16BF")).a.multipliedAs, BF16);
  EXPECT_TRUE(specOf<GemmSpec>(hipTrace("R_8F_E4M3", "R_16F", "COMPUTE_32F")).a.fp8ByTarget);
  EXPECT_FALSE(specOf<GemmSpec>(hipTrace("R_8F_E4M3_FNUZ", "R_16F", "COMPUTE_32F")).a.fp8ByTarget);
  auto integers =
      specOf<GemmSpec>(hipTrace("R_8I", "Invalid", "COMPUTE_32I", "alpha=1.4013e-45 beta=0"));
  EXPECT_EQ(integers.d.type, I32);
  EXPECT_EQ(integers.alpha, std::nullopt);
  EXPECT_THAT(errorOf(hipTrace("R_16F", "Invalid", "COMPUTE_32F")), HasSubstr("not a type"));
  EXPECT_THAT(
      read(hipTrace("R_16F", "R_16F", "COMPUTE_32F", "alphaVector=2 beta=0"))->notes.at(0).text,
      HasSubstr("alphas"));
}

TEST(Log, ABiasWithoutATypeHasTheBenchsDefault) {
  for (auto [types, bias] : {std::pair("-r f16_r", F16),
                             {"-r f8_r --c_type f32_r --d_type f32_r", BF16},
                             {"-r f8_r", F16},
                             {"-r i8_r --compute_type i", I32}})
    EXPECT_EQ(specOf<GemmSpec>(fmt::format("hipblaslt-bench --bias_vector {}", types)).biasType,
              bias)
        << types;
}

TEST(Log, MiopenDriversOddities) {
  EXPECT_EQ(specOf<ConvSpec>("conv -F 1 -g 0").groups, 1);
  EXPECT_EQ(specOf<ConvSpec>("conv -F 1 -z same").axes[0].padLow, 1);
  EXPECT_EQ(specOf<ConvSpec>("conv -F 1 -z valid -p 2").axes[0].padLow, 0);
  EXPECT_EQ(specOf<ConvSpec>("conv -F 1 -z valid -p 2 -j 2").axes[0].padLow, 2);
  EXPECT_THAT(read("convfp16 -F 1 -U fp8")->notes.at(0).text, HasSubstr("--in_cast_type"));
}

TEST(Log, RocmlirNamesTheFiltersTypeFirstAndEachTypeInManyWays) {
  const std::string sizes =
      " --batchsize 1 --in_channels 4 --out_channels 4 --in_h 4 --in_w 4 --fil_h 1 --fil_w 1";
  for (const std::string& line :
       {"rocmlir-gen -t fp8_bf8" + sizes, "rocmlir-gen -tf fp8 -ti bf8 -to f32" + sizes,
        std::string("convfp8_bf8 -F 1 -n 1")}) {
    auto conv = specOf<ConvSpec>(line);
    EXPECT_EQ(std::tuple(conv.filterType, conv.inputType, conv.outputType),
              std::tuple(F8E4M3FN, F8E5M2, F32))
        << line;
    EXPECT_THAT(benchLine(read(line)->ops[0], LogTool::RocmlirGen, *findTarget("gfx950").arch).text,
                HasSubstr("-t f8E4M3FN_f8E5M2 "));
  }
  auto gemm = specOf<GemmSpec>("rocmlir-gen --operation gemm -m 8 -n 8 -k 8 --dtype f16 -tc f32");
  EXPECT_EQ(std::tuple(gemm.a.type, gemm.b.type, gemm.d.type), std::tuple(F16, F16, F32));
}

TEST(Log, ReadsTheSameHoweverItWasSaved) {
  for (const std::string* line : samples) {
    std::string spaced;
    for (char c : *line)
      spaced.append(c == ' ' ? 2 : 1, c);
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + *line, "\r\n\r\n" + *line + "\r\n", "[rank3]: " + *line, spaced,
          "2026-03-02 10:15:07,123 INFO " + *line + " \t", "0: " + *line,
          "\x1b[32m" + *line + "\x1b[0m", "Schritt gr\u00fcn \u6b65\n" + *line,
          " 50%|#####     |\r" + *line, "(Worker pid=7) " + *line})
      EXPECT_EQ(workloadsOf(*read(variant)), workloadsOf(*read(*line))) << variant;
  }
}

TEST(Log, ReadsTheSameInAnyPieces) {
  std::string text;
  for (const std::string* line : samples)
    text += *line + "\n";
  LogReader reader;
  for (size_t at = 0; at < text.size(); at += 7)
    reader.add(std::string_view(text).substr(at, 7));
  EXPECT_EQ(workloadsOf(reader.finish()), workloadsOf(*read(text)));
  EXPECT_EQ(read(text)->ops.size(), samples.size());
}

TEST(Log, ACommandContinuesAfterABackslash) {
  auto program = read("hipblaslt-bench \\\r\n  -m 8 \\\n  -n 9 -k 10\nhipblaslt-bench -m 8 \\\n");
  EXPECT_EQ(describeSizes(program->ops.at(0)), "9x8x10");
  EXPECT_EQ(program->ops[0].place.line, 1);
  EXPECT_EQ(program->skipped.at(0).place.line, 4);
}

TEST(Log, RepeatsMergeAndOtherOutputIsCounted) {
  std::string search = convolution, moved = trace;
  search.replace(search.find("LogCmd"), 6, "LogCmdFind");
  moved.replace(moved.find("0X10"), 4, "0XF0");
  auto program =
      read(fmt::format("{}\nloss 2.3\n{}\n\n{}\n{}\n     40 {}\nrocblas-bench -f axpy -n 9\n",
                       search, convolution, trace, moved, trace));
  ASSERT_EQ(program->ops.size(), 2);
  EXPECT_EQ(program->ops[0].calls, 1);
  EXPECT_EQ(program->ops[1].calls, 42);
  EXPECT_EQ(program->ops[1].place.line, 5);
  EXPECT_EQ(program->otherLines, 2);
}

TEST(Log, ALoggedLineCutBetweenItsFieldsIsNeverCompleted) {
  auto core = [](const Op& op) { return describeSizes(op) + describeTypes(op); };
  for (const std::string* line : {&linear, &batched, &convolution, &trace, &config}) {
    std::string whole = core(read(*line)->ops[0]);
    for (size_t end = 0; (end = line->find(' ', end + 1)) != std::string::npos;) {
      auto program = read(tuned + "\n" + line->substr(0, end));
      if (program->ops.size() > 1)
        EXPECT_EQ(core(program->ops[1]), whole) << line->substr(0, end);
      else
        EXPECT_EQ(program->skipped.size() + program->otherLines, 1);
    }
  }
}

TEST(Log, DamageIsNamedWithItsLine) {
  for (const auto& [line, message] : std::to_array<std::pair<std::string, std::string>>({
           {"hipblaslt-bench -m 8 -n 8 -k", "-k has no value"},
           {"hipblaslt-bench -m 8 -n 8 --size", "cut off at '--size'"},
           {"hipblaslt-bench -m 0 -n 8 -k 8", "is 0"},
           {"hipblaslt-bench -m -8 -n 8 -k 8", "is -8"},
           {"hipblaslt-bench -m 99999999999999999999", "not a whole number"},
           {"hipblaslt-bench -m 2000000000 -n 2000000000", "the limit is"},
           {"hipblaslt-bench -m 8 -m 9", "both '8' and '9'"},
           {"hipblaslt-bench -m 1 024", "two values"},
           {"hipblaslt-bench -m 8 --transA X", "none of N, T and C"},
           {"hipblaslt-bench -m 8 --batch_count 2 --stride_d 5 --any_stride", "overwrite"},
           {"MIOpenDriver conv -c 10 -g 4", "4 groups do not divide 10"},
           {"MIOpenDriver conv -H 2 -y 5", "does not fit"},
           {"MIOpenDriver conv -u 0", "a stride is 0"},
           {"MIOpenDriver conv --in_layout NHHC", "not a layout"},
           {"GemmTunableOp_Half_TN,tn_8_8", "cut off"},
           {"GemmTu,tn_8_8_8", "not the name of an op"},
           {"-t f16 -m 8 -n 8", "-k is missing"},
       })) {
    EXPECT_THAT(errorOf("step 1\n" + line),
                testing::AllOf(testing::StartsWith("2: "), HasSubstr(message)));
    auto program = read(config + "\n" + line);
    EXPECT_EQ(program->ops.size(), 1);
    EXPECT_TRUE(program->skipped.at(0).damaged);
  }
}

TEST(Log, WhatIsNotSupportedIsRefusedByName) {
  for (const auto& [line, name] : std::to_array<std::pair<std::string, std::string>>({
           {"rocblas-bench -f gemm -r c -m 2 -n 2 -k 2", "complex"},
           {"hipblaslt-bench --grouped_gemm -m 2 -m 3", "grouped"},
           {"hipblaslt-bench --scaleA 3", "block scales"},
           {"rocmlir-gen --operation attention", "attention"},
           {"rocmlir-gen --operation gemm -m 8 -n 8 -k 32 -scaledGemm", "block scales"},
       })) {
    auto program = read(line);
    EXPECT_TRUE(program->ops.empty());
    EXPECT_THAT(program->skipped.at(0).text, HasSubstr(name));
  }
}

TEST(Log, AmbiguousFp8IsSettledPerTargetAndSaid) {
  Analysis analysis =
      analyze(read("hipblaslt-bench -m 64 -n 64 -k 128 --a_type f8_r --b_type f8_r"),
              {{findTarget("gfx942")}, {findTarget("gfx950")}});
  EXPECT_THAT(reasonOf(analysis, 0, 0), HasSubstr("assumed to be FNUZ"));
  EXPECT_THAT(reasonOf(analysis, 0, 1), HasSubstr("assumed to be OCP"));
  EXPECT_EQ(analysis.cells[0][0].plan->config.intrinsic->a, F8E4M3FNUZ);
  EXPECT_EQ(analysis.cells[0][1].plan->config.intrinsic->a, F8E4M3FN);
}

TEST(Log, Tf32IsOnWhereTheLogAsksAndTheUserDoesNotObject) {
  const Op op = read("hipblaslt-bench -r f32_r --compute_type xf32_r")->ops[0];
  EXPECT_EQ(op.settingsFrom({}).tf32, true);
  EXPECT_EQ(op.settingsFrom({.tf32 = false}).tf32, false);
}

TEST(Log, ConvolutionDirections) {
  EXPECT_EQ(read("MIOpenDriver convfp16 -n 1")->ops.size(), 3);
  EXPECT_EQ(read("convint8 -n 1 -F 6")->ops.size(), 2);
  auto transposed =
      specOf<ConvSpec>("conv -n 1 -c 6 -k 4 -H 5 -W 5 -y 4 -x 4 -u 2 -v 2 -p 1 -m trans -F 1");
  EXPECT_EQ(transposed.direction, Problem::Kind::ConvBackwardData);
  EXPECT_EQ(transposed.inputChannels, 4);
  EXPECT_EQ(std::pair(transposed.axes[0].input, transposed.axes[0].output()), std::pair(10L, 5L));
  EXPECT_EQ(specOf<ConvSpec>("conv -n 1 --fil_layout NHWC").filterLayout, "gn01c");
}

TEST(Log, RocmlirFeatureFlagsAreExplained) {
  auto program = read("rocmlir-gen --operation gemm -m 8 -n 8 -k 8 -mfma=off");
  EXPECT_THAT(program->notes.at(0).text, HasSubstr("--set intrinsic=none"));
  EXPECT_EQ(program->ops[0].settingsFrom({}).intrinsic, std::nullopt);
  EXPECT_EQ(program->withRecordedConfigs()->ops[0].settingsFrom({}).intrinsic, "none");
  EXPECT_EQ(read("-g 1 -m 8 -n 8 -k 8")->ops.size(), 5 * 2 * 2);
}

TEST(Log, ALineWrittenOutReadsTheSame) {
  const Architecture& arch = *findTarget("gfx950").arch;
  for (const auto& [line, tool] :
       {std::pair(linear, LogTool::HipblasltBench), std::pair(batched, LogTool::HipblasltBench),
        std::pair(convolution, LogTool::MiopenDriver), std::pair(config, LogTool::RocmlirGen)}) {
    BenchLine written = benchLine(read(line)->ops[0], tool, arch);
    EXPECT_THAT(written.leftOut, testing::IsEmpty());
    EXPECT_EQ(workloadsOf(*read(written.text)), workloadsOf(*read(line))) << written.text;
  }
  for (const char* trans : {"nn", "nt", "tn", "tt"}) {
    GemmSpec gemm = parseGemm("5x6x7", "bf16,bf16,f32", trans, "3");
    auto program = Program::read(sourceOf(gemm));
    for (LogTool tool : {LogTool::HipblasltBench, LogTool::RocmlirGen})
      EXPECT_EQ(specOf<GemmSpec>(benchLine(program->ops[0], tool, arch).text), gemm);
  }
}

TEST(Log, ALongFileIsStreamed) {
  TemporaryFolder folder;
  std::string text;
  for (int i = 0; i < 40'000; ++i)
    text += linear + "\n";
  writeFile(folder / "gr\u00f6\u00dfe.log",
            text + "hipblaslt-bench " + std::string(limits::logLineBytes, '-'));
  auto program = Program::readFile(folder / "gr\u00f6\u00dfe.log");
  EXPECT_EQ(program->ops.at(0).calls, 40'000);
  EXPECT_TRUE(program->source.text.empty());
  EXPECT_EQ(program->skipped.at(0).place.line, 40'001);
}

void expectGemm(const Op& op, const nlohmann::json& wanted) {
  auto gemm = std::get<GemmSpec>(*op.workload);
  if (wanted["order"] == "column") {
    std::swap(gemm.m, gemm.n);
    std::swap(gemm.a, gemm.b);
  }
  EXPECT_EQ(nlohmann::json({*gemm.batch, *gemm.m, *gemm.n, *gemm.k}),
            nlohmann::json({wanted["batch"], wanted["m"], wanted["n"], wanted["k"]}));
  if (wanted.contains("sweep"))
    return;
  std::array matrices{gemm.a, gemm.b, gemm.d};
  std::array<int64_t, 3> rows{*gemm.m, *gemm.k, *gemm.m}, columns{*gemm.k, *gemm.n, *gemm.n};
  for (size_t i = 0; i < matrices.size(); ++i) {
    const MatrixSpec& matrix = matrices[i];
    std::string letter(1, "abc"[i]), type = wanted[letter];
    EXPECT_EQ(matrix.transposed, wanted.value("trans_" + letter, false));
    EXPECT_TRUE(type.ends_with("by_arch") ? matrix.fp8ByTarget : nameOf(matrix.type) == type);
    if (matrix.transposed != (wanted["order"] == "row"))
      std::swap(rows[i], columns[i]);
    int64_t leading = matrix.leadingDimension.value_or(rows[i]);
    if (wanted.contains("ld"))
      EXPECT_EQ(leading, wanted["ld"][i]);
    if (!wanted.value("batch_stride", nlohmann::json()).is_null())
      EXPECT_EQ(matrix.batchStride.value_or(leading * columns[i]), wanted["batch_stride"][i]);
  }
  EXPECT_EQ(gemm.alpha, wanted.value("alpha", 1.0));
  EXPECT_EQ(gemm.beta ? nlohmann::json(*gemm.beta) : nlohmann::json(),
            wanted.value("beta", nlohmann::json(0)));
  EXPECT_EQ(gemm.bias == GemmSpec::Bias::AlongN, wanted.value("bias", false));
  EXPECT_EQ(gemm.activation == GemmSpec::Activation::Relu, wanted.contains("activation"));
  EXPECT_EQ(gemm.allowsTf32, wanted.value("compute", "") == "tf32");
  EXPECT_EQ(gemm.sum == F16, wanted.value("compute", "") == "f16");
  EXPECT_EQ((std::array{"", "scalar", "vector"})[static_cast<int>(gemm.a.scale)],
            wanted.value("scales", ""));
}

void expectConvolution(const Program& program, const nlohmann::json& wanted) {
  ASSERT_EQ(program.ops.size(), wanted["directions"].size());
  auto conv = std::get<ConvSpec>(*program.ops[0].workload);
  bool isTransposed = wanted["mode"] == "trans";
  EXPECT_EQ(conv.batch, wanted["n"]);
  EXPECT_EQ(conv.groups, wanted["groups"]);
  EXPECT_EQ(conv.inputChannels, wanted[isTransposed ? "k" : "c"]);
  EXPECT_EQ(conv.outputChannels, wanted[isTransposed ? "c" : "k"]);
  EXPECT_EQ(nameOf(program.ops[0].problem.a.type), wanted["type"].get<std::string>());
  EXPECT_EQ((std::array{"", "fwd", "bwd_data",
                        "bwd_weight"})[static_cast<int>(conv.direction) - isTransposed],
            wanted["directions"][0]);
  for (size_t i = 0; i < wanted["input"].size(); ++i) {
    EXPECT_EQ(conv.axes.at(i), (ConvAxis{wanted[isTransposed ? "output" : "input"][i],
                                         wanted["filter"][i], wanted["pad"][i], wanted["pad"][i],
                                         wanted["stride"][i], wanted["dilation"][i]}));
    EXPECT_EQ(conv.axes.at(i).output(), wanted[isTransposed ? "input" : "output"][i]);
  }
}

TEST(Log, SharedLogsAreAsExpected) {
  GS_SKIP_WITHOUT_SHARED();
  auto files = nlohmann::json::parse(readFile(sharedPath("inputs/logs/expected.json")))["files"];
  for (const auto& [name, entries] : files.items()) {
    std::string text = readFile(sharedPath("inputs/logs/" + name));
    auto lines = split(text, "\n");
    for (const nlohmann::json& wanted : entries) {
      std::string line(lines.at(wanted["line"].get<size_t>() - 1));
      SCOPED_TRACE(line);
      if (wanted["kind"] == "skip")
        EXPECT_EQ(read(line + "\n" + config)->otherLines, 1);
      else if (wanted["kind"] == "error")
        EXPECT_NE(errorOf(line), "no error");
      else if (wanted["kind"] == "conv")
        expectConvolution(*read(line), wanted);
      else if (wanted["a"] == "complex<f32>")
        EXPECT_THAT(read(line)->skipped.at(0).text, HasSubstr("complex"));
      else
        expectGemm(read(line)->ops.at(0), wanted);
    }
  }
}

TEST(Log, EveryLineOfTheSharedProblemsIsACall) {
  GS_SKIP_WITHOUT_SHARED();
  for (const char* name : {"tier1-gemm-configs", "tier1-conv-configs"}) {
    auto program = Program::readFile(sharedPath("reference/problems") / name);
    int64_t calls = 0;
    for (const Op& op : program->ops)
      calls += op.calls;
    EXPECT_EQ(calls,
              std::ranges::count_if(split(program->source.text, "\n"), [](std::string_view line) {
                return !line.empty() && line[0] != '#';
              }));
  }
}

} // namespace
} // namespace gs::test
