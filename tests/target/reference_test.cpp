#include "harness/paths.h"
#include "support/files.h"
#include "target/target_json.h"

#include <gmock/gmock.h>

#include <set>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;
using enum ElementType;

Json reference(const std::string& name) {
  return Json::parse(readFile(test::sharedPath("reference") / name));
}

const Architecture& archNamed(const Json& name) {
  return *findTarget(name.get<std::string>()).arch;
}

void expectSameLayouts(const Intrinsic& ours, const Json& theirs) {
  EXPECT_EQ(toJson(ours.aLayout), theirs["a"]) << ours.name;
  EXPECT_EQ(toJson(ours.bLayout), theirs["b"]) << ours.name;
  EXPECT_EQ(toJson(ours.cLayout), theirs["c"]) << ours.name;
}

TEST(Reference, AmdInstructionsAreThoseOfTheVendorsCalculator) {
  GS_SKIP_WITHOUT_SHARED();
  for (const std::string family : {"cdna1", "cdna2", "cdna3", "rdna3", "rdna4"}) {
    const Json table = reference("amd_layouts/" + family + ".json");
    std::map<std::string, const Json*> theirs;
    for (const Json& row : table["instructions"])
      if (!row["mnemonic"].get<std::string>().ends_with("iu4"))
        theirs[row["mnemonic"]] = &row;
    std::set<std::string> seen;
    for (const Intrinsic& ours : findTarget(family).arch->intrinsics) {
      ASSERT_TRUE(theirs.contains(ours.mnemonic)) << family << " " << ours.mnemonic;
      expectSameLayouts(ours, *theirs[ours.mnemonic]);
      EXPECT_EQ(ours.flopsPerClock, theirs[ours.mnemonic]->at("flops_per_cu_per_clock"));
      seen.insert(ours.mnemonic);
    }
    EXPECT_EQ(seen.size(), theirs.size()) << family;
  }
}

TEST(Reference, NewerInstructionsAreThoseOfIree) {
  GS_SKIP_WITHOUT_SHARED();
  const Json table = reference("iree_layouts.json");
  int compared = 0;
  for (const Json& row : table["instructions"])
    for (const Json& name : row["archs"]) {
      if (name == "sm_121")
        continue;
      const std::string theirs = row["name"];
      const Intrinsic& ours =
          archNamed(name).intrinsic(theirs.substr(theirs.starts_with("NV_") * 3));
      EXPECT_EQ(row["mnemonic"], ours.mnemonic);
      expectSameLayouts(ours, row);
      ++compared;
    }
  EXPECT_GE(compared, 57);
}

TEST(Reference, DpasLayoutsAreThoseOfIntelsTriton) {
  GS_SKIP_WITHOUT_SHARED();
  const Json table = reference("dpas_layouts.json");
  size_t compared = 0;
  const std::vector<Intrinsic>& intrinsics = findTarget("pvc").arch->intrinsics;
  for (const Intrinsic& ours : intrinsics)
    for (const Json& row : table["instructions"])
      if (row["lanes"] == ours.subgroupSize && row["input_bits"] == bitsOf(ours.a)) {
        expectSameLayouts(ours, row);
        ++compared;
      }
  EXPECT_EQ(compared, intrinsics.size());
}

TEST(Reference, CapabilitiesAreThoseThatLlvmCompiles) {
  GS_SKIP_WITHOUT_SHARED();
  const Json table = reference("capabilities.json");
  for (const auto& [name, sources] : table["archs"].items()) {
    SCOPED_TRACE(name);
    const Architecture& arch = *findTarget(name).arch;
    const Json& llvm = sources["llvm"];
    EXPECT_EQ(arch.sharedBytes, llvm["max_lds_bytes_per_workgroup"]);
    EXPECT_EQ(arch.subgroupSizes.front(), llvm["default_wave_size"]);
    EXPECT_EQ(arch.maxSubgroupsPerSimd, llvm["max_waves_per_simd"]);
    EXPECT_EQ(Json(arch.subgroupSizes), sources["iree"]["subgroup_sizes"]);
    EXPECT_EQ(Json(arch.directLoads.bits), sources["triton"]["direct_to_lds_bits"]);
    EXPECT_EQ(arch.directLoads.asynchronous, sources["rocmlir"]["async_direct_to_lds"]);
    for (ElementType type : {F64, F32, F16, BF16, I32})
      EXPECT_EQ(arch.hasAtomicAdd(type), llvm["atomic_add"][nameOf(type)] != "cas_loop");
    for (ElementType type : {F16, BF16})
      EXPECT_EQ(std::ranges::count(arch.packedAtomicAdd, type) > 0,
                llvm["atomic_add"][fmt::format("v2{}", nameOf(type))] != "cas_loop");
    const RegisterFile& file = arch.registers;
    for (const auto& [used, subgroups] : llvm["waves_per_simd_at_vgprs"].items()) {
      int granules = (std::stoi(used) + file.granule - 1) / file.granule;
      int fit = file.perSimd / (file.separateAccumulators ? 2 : 1) / (granules * file.granule);
      EXPECT_EQ(std::min(fit, arch.maxSubgroupsPerSimd), subgroups) << used;
    }
  }
}

TEST(Reference, ProductsHaveIreesUnitsAndPeaks) {
  GS_SKIP_WITHOUT_SHARED();
  const Json table = reference("iree_targets.json");
  for (const Json& product : table["products"]) {
    const std::string name = product["name"];
    SCOPED_TRACE(name);
    const Target target = findTarget(name);
    const int devices = target.device->devicesPerCard;
    EXPECT_EQ(target.arch, &archNamed(product["arch"]));
    EXPECT_EQ(target.device->computeUnits * devices, product["compute_units"]);
    // IREE's 8-bit peaks of the MI308X are below its f16 peak.
    if (name == "mi308x")
      continue;
    for (auto [key, type, sum] : {std::tuple{"fp16", F16, F32}, {"int8", I8, I32}})
      if (product["peak_tflops"].contains(key))
        EXPECT_NEAR(target.peakTflops(*target.arch->intrinsicsFor(type, type, sum).at(0)) *
                        devices / product["peak_tflops"][key].get<double>(),
                    1, 0.015);
  }
}

} // namespace
} // namespace gs
