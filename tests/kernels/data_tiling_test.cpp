#include "checking.h"

#include "driver/packing.h"
#include "harness/paths.h"
#include "harness/tensors.h"
#include "plan/kernel_layouts.h"

#include <fmt/ranges.h>

#include <fstream>

namespace gs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Job = KernelLaunch::Job;

constexpr std::array vendorsChips{"gfx942", "gfx1100", "sm_80", "pvc"};

gs::Setup tiledOn(std::string_view arch, const std::string& settings = {}) {
  return setupOf(arch, "data_tiling=true " + settings);
}

std::vector<Job> jobsOf(const Lowering& lowering) {
  std::vector<Job> jobs;
  for (const KernelLaunch& kernel : lowering.launch.kernels)
    jobs.push_back(kernel.job);
  return jobs;
}

Lowering takingPacked(const std::shared_ptr<const Program>& program, const gs::Setup& setup,
                      OperandSet packed) {
  return lower(program,
               {.setup = setup, .last = Stage::Llvm, .listings = {Stage::Llvm}, .packed = packed});
}

/// As MLIR writes a shape: 16x?x4.
std::string shapeText(const nlohmann::json& shape) {
  std::vector<std::string> sizes;
  for (const nlohmann::json& size : shape)
    sizes.push_back(size.is_null() ? "?" : size.dump());
  return fmt::format("{}", fmt::join(sizes, "x"));
}

std::string listText(const nlohmann::json& list) {
  return fmt::format("[{}]", fmt::join(list.get<std::vector<int>>(), ", "));
}

TEST(DataTiling, HasIreesShapesGivenItsInstructionAndUnrolling) {
  GS_SKIP_WITHOUT_SHARED();
  auto cases = nlohmann::json::parse(std::ifstream(sharedPath("reference/data_tiling_cases.json")));
  ASSERT_FALSE(cases["cases"].empty());
  for (const nlohmann::json& row : cases["cases"]) {
    SCOPED_TRACE(row.dump());
    std::string arch = row["arch"], name = row["intrinsic"], operand = row["operand"];
    if (name.starts_with("WMMAR3"))
      name.erase(4, 2);
    const Intrinsic& intrinsic = findTarget(arch).arch->intrinsic(name);
    auto count = [&](const char* key) { return row[key].get<int>(); };
    std::string settings = fmt::format("intrinsic={} workgroup={}x{}x{} subgroups={}x{}", name,
                                       intrinsic.m * count("intrinsics_m") * count("subgroups_m"),
                                       intrinsic.n * count("intrinsics_n") * count("subgroups_n"),
                                       intrinsic.k * count("intrinsics_k"), count("subgroups_m"),
                                       count("subgroups_n"));
    const nlohmann::json &rows = row["source_shape"][0], &cols = row["source_shape"][1];
    std::string sizes = shapeText(operand == "lhs"   ? nlohmann::json::array({rows, 7, cols})
                                  : operand == "rhs" ? nlohmann::json::array({7, cols, rows})
                                                     : nlohmann::json::array({rows, cols, 7}));
    auto types = row["types"].get<std::vector<std::string>>();
    Lowering lowering = lower(gemmProgram(sizes, fmt::format("{}", fmt::join(types, ","))),
                              {.setup = tiledOn(arch, settings),
                               .last = Stage::Configured,
                               .listings = {Stage::Configured}});

    auto tensor = [&](const char* key) {
      return fmt::format("tensor<{}x{}>", shapeText(row[key]), types[operand == "acc" ? 2 : 0]);
    };
    const std::string& text = lowering.listing(Stage::Configured)->text;
    for (const std::string& part :
         {fmt::format("outer_dims_perm = {} inner_dims_pos = {} inner_tiles = {}",
                      listText(row["outer_dims_perm"]), listText(row["inner_dims_pos"]),
                      listText(row["inner_tiles"])),
          fmt::format("{} -> {}", tensor("source_shape"), tensor("packed_shape")),
          fmt::format("{} into {}", tensor("packed_shape"), tensor("expand_shape")),
          fmt::format("{}) permutation = {}", tensor("result_shape"),
                      listText(row["permutation"]))})
      EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(DataTiling, PutsEachFragmentOfEveryInstructionInOnePlace) {
  int checked = 0;
  for (const Architecture& arch : allArchitectures())
    for (const Intrinsic& it : arch.intrinsics) {
      if (it.a == ElementType::TF32)
        continue;
      SCOPED_TRACE(arch.name + " " + it.name);
      auto program = programOf(
          GemmSpec{.m = 99, .n = 99, .k = 99, .a = {it.a}, .b = {it.b}, .c = {it.c}, .d = {it.c}});
      gs::Setup setup =
          tiledOn(arch.name, fmt::format("intrinsic={} workgroup={}x{}x{} subgroups=2x2", it.name,
                                         6 * it.m, 2 * it.n, 2 * it.k));
      Cell cell = analyze(program, {setup}).cells[0][0];
      if (!cell.plan)
        continue;
      KernelLayouts layouts =
          kernelLayouts(program->ops[0].problem, setup.target, cell.plan->config);
      for (int operand = 0; operand < 3; ++operand) {
        const PackedOperand& packed = layouts.packed.value()[operand];
        std::map<Coord, int> offsets;
        for (Coord element : packed.order)
          offsets.emplace(element, offsets.size());
        ASSERT_EQ(offsets.size(), packed.shape.row * packed.shape.col);
        if (operand == 2)
          continue;
        const TileLayout& fragments = layouts.fragments[operand];
        int own = (operand == 0 ? it.aLayout : it.bLayout).registerCount();
        for (int lane : {0, 5, it.subgroupSize - 1})
          for (int reg = 0; reg < fragments.registerCount(); ++reg)
            ASSERT_EQ(offsets.at(fragments.at(reg, lane, 3)),
                      offsets.at(fragments.at(reg - reg % own, lane, 3)) + reg % own);
      }
      ++checked;
    }
  EXPECT_GT(checked, 100);
}

TEST(DataTiling, RunsRaggedBatchesAsFourKernelsOnEveryVendor) {
  for (const char* arch : vendorsChips) {
    Lowering lowering = compile(gemmProgram("70x45x83", "f16,f16,f16", "nn", "2"), tiledOn(arch));
    EXPECT_THAT(jobsOf(lowering), ElementsAre(Job::Pack, Job::Pack, Job::Gemm, Job::Unpack));
    EXPECT_NE(lowering.plan.config.intrinsic, nullptr);
    for (const Promotion& promotion : lowering.promotion)
      EXPECT_FALSE(promotion.promoted);
    EXPECT_TRUE(runsRight(lowering, {.launches = 2}));
  }
}

TEST(DataTiling, RunsWithOtherSettingsTypesAndDynamicSizes) {
  for (auto [sizes, types, trans, settings] :
       {std::tuple{"100x50x200", "f16,f16,f32", "tt", "workgroup=96x48x48 split_k=3"},
        {"33x65x70", "u8,i8,i32", "nt", "stages=1"},
        {"33x65x70", "f8E5M2,f16,f32", "tn", ""},
        {"33x65x70", "f32,f32,f32", "nn", "intrinsic=none"},
        {"1x65x300", "f16,f16,f16", "nt", ""},
        {"?x?x?", "bf16,bf16,f32", "nn", "workgroup=32x32x32 split_k=2"}})
    for (const char* arch : vendorsChips)
      EXPECT_TRUE(runsRight(gemmProgram(sizes, types, trans), tiledOn(arch, settings)));
}

TEST(DataTiling, LoadsFragments128BitsAtATime) {
  auto program = gemmProgram("255x1023x513", "f32,f32,f32");
  Lowering lowering =
      compile(program,
              tiledOn("gfx942", "intrinsic=MFMA_F32_16x16x4_F32 workgroup=64x64x16 subgroups=2x2"));
  EXPECT_EQ(lowering.promotion[1].path, "pack kernel > packed tiles > 128-bit loads > fragments");
  // Two fragments each of A and B serve four steps along K.
  LoopMix mix = lowering.resources[2].mainLoop.value();
  EXPECT_EQ(mix.matrix, 4 * mix.globalLoads);
  EXPECT_EQ(mix.sharedReads + mix.sharedWrites + mix.barriers, 0);
}

TEST(DataTiling, ChoosesTilesThatFillALoad) {
  auto program = gemmProgram("4096x4096x4096", "f16,f16,f16");
  for (const char* arch : vendorsChips) {
    Lowering lowering = lower(program, {.setup = tiledOn(arch), .last = Stage::Input});
    EXPECT_EQ(lowering.promotion[0].globalBits, 128) << arch;
    EXPECT_EQ(lowering.promotion[1].globalBits, 128) << arch;
  }
}

TEST(DataTiling, PacksOnlyTheTilesThatASampleReads) {
  RunResult result = run(gemmProgram("2000x2100x1030", "f16,f16,f32"), 0, tiledOn("gfx942"), {});
  EXPECT_TRUE(result.sampled);
  EXPECT_TRUE(result.passed());
}

TEST(DataTiling, RefusesSharedMemory) {
  auto program = gemmProgram("256x256x256", "f16,f16,f32");
  EXPECT_THAT(refusalOf(program, tiledOn("sm_80", "promote_operands=0")),
              HasSubstr("use promote_operands=none"));
  EXPECT_THAT(refusalOf(program, tiledOn("sm_80", "copy=direct")), HasSubstr("use copy=registers"));
}

TEST(DataTiling, CountsPackingInTheEstimate) {
  auto program = gemmProgram("8192x8192x64", "f16,f16,f32");
  Estimate plain = planOf(program, setupOf("mi300x")).estimate;
  Estimate tiled = planOf(program, tiledOn("mi300x")).estimate;
  // The result, which is nearly all of the traffic, is written, read and written again.
  EXPECT_GT(tiled.microseconds, 2 * plain.microseconds);
  EXPECT_EQ(tiled.bottleneck, "packing and unpacking");
}

TEST(PackedOperands, LeaveTheirPackKernelsOut) {
  for (const char* arch : vendorsChips) {
    Lowering weights =
        takingPacked(gemmProgram("?x45x83", "f16,f16,f32", "nt"), setupOf(arch), {false, true});
    EXPECT_THAT(jobsOf(weights), ElementsAre(Job::Pack, Job::Gemm, Job::Unpack));
    EXPECT_TRUE(runsRight(weights));
    Lowering both =
        takingPacked(gemmProgram("70x45x83", "i8,u8,i32", "tn", "3"), setupOf(arch), {true, true});
    EXPECT_THAT(jobsOf(both), ElementsAre(Job::Gemm, Job::Unpack));
    EXPECT_TRUE(runsRight(both));
  }
}

TEST(PackedOperands, IncludeAConvolutionsWindows) {
  auto program = Program::read({"conv", "MIOpenDriver convfp16 -n 2 -c 6 -H 9 -W 7 -k 10 -y 3 -x 3 "
                                        "-p 1 -q 1 -u 2 -v 2 -F 2"});
  EXPECT_TRUE(runsRight(takingPacked(program, setupOf("gfx942"), {true, true})));
}

TEST(PackedOperands, NeedAStaticSizeAndDataTiling) {
  auto program = gemmProgram("?x64x64", "f16,f16,f32");
  EXPECT_THAT([&] { takingPacked(program, setupOf("gfx942"), {true}); },
              failsWith("A has a dynamic size"));
  EXPECT_THAT([&] { takingPacked(program, setupOf("gfx942", "data_tiling=false"), {false, true}); },
              failsWith("needs data_tiling=true"));
}

} // namespace
} // namespace gs::test
