#include "import/iree_config.h"

#include "import/text/lines.h"
#include "import/text/mlir_scanner.h"
#include "support/text.h"

#include <mlir/Support/DebugStringHelper.h>

namespace gs {
namespace {

using namespace mlir;

std::string textOf(Operation* op, StringRef name) {
  Attribute attribute = op ? op->getAttr(name) : nullptr;
  return attribute ? debugString(attribute) : "";
}

std::string archOf(Operation* op) {
  for (; op; op = op->getParentOp())
    for (StringRef name : {"iree.target", "target", "hal.executable.target"})
      if (std::string arch(valueOfKey(textOf(op, name), "arch")); !arch.empty())
        return arch;
  return "";
}

/// The product of a config's entries for each role; 0 leaves a loop untiled. A convolution as an
/// implicit GEMM has its parallel loops and then a single K.
std::array<double, 4> productsByRole(linalg::LinalgOp op, std::span<const int64_t> entries) {
  SmallVector<Role> roles;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (unsigned loop = 0; loop < op.getNumLoops(); ++loop) {
    bool inA = maps[0].isFunctionOfDim(loop), inB = maps[1].isFunctionOfDim(loop);
    if (maps.back().isFunctionOfDim(loop))
      roles.push_back(inA == inB ? Role::Batch : inA ? Role::M : Role::N);
    else if (entries.size() == op.getNumLoops())
      roles.push_back(Role::K);
  }
  roles.resize(entries.size(), Role::K);
  std::array<double, 4> products{1, 1, 1, 1};
  for (auto [role, entry] : llvm::zip(roles, entries))
    products[static_cast<size_t>(role)] *= static_cast<double>(std::max<int64_t>(entry, 1));
  return products;
}

/// #iree_gpu.mma_layout<WMMAR4_F32_16x16x16_F16> is our WMMA_F32_16x16x16_F16.
std::string intrinsicName(std::string_view kind) {
  StringRef name = StringRef(kind).split('<').second.split('>').first.split(',').first;
  name.consume_front("NV_");
  return name.starts_with("WMMA") ? "WMMA_" + name.split('_').second.str() : name.str();
}

void translate(linalg::LinalgOp op, std::string_view config, std::string_view pipeline,
               std::vector<std::string>& assignments) {
  std::string_view kind = valueOfKey(config, "mma_kind");
  if (kind.empty()) {
    assignments.emplace_back("intrinsic=none");
    return;
  }
  std::string name = intrinsicName(kind);
  auto fields = split(name, "_");
  auto shapeField = llvm::find_if(fields, [](std::string_view f) { return contains(f, "x"); });
  auto shape = integersIn(shapeField == fields.end()
                              ? ""
                              : fmt::format("[{}]", fmt::join(split(*shapeField, "x"), ",")));
  if (shape.size() != 3 || llvm::is_contained(shape, 0) || !contains(kind, ".mma_layout<"))
    return;
  assignments.push_back("intrinsic=" + name);

  auto products = [&](std::string_view list) { return productsByRole(op, integersIn(list)); };
  auto [batches, m, n, unused] = products(valueOfKey(config, "workgroup"));
  double k = products(valueOfKey(config, "reduction")).back();
  std::array<double, 4> subgroups{};
  if (std::string_view tiles = valueOfKey(config, "subgroup"); !tiles.empty()) {
    // The tile-and-fuse pipeline counts K and a subgroup's share in instructions.
    k *= static_cast<double>(shape[2]);
    subgroups[1] = m / (products(tiles)[1] * static_cast<double>(shape[0]));
    subgroups[2] = n / (products(tiles)[2] * static_cast<double>(shape[1]));
  } else if (std::string_view basis = valueOfKey(config, "subgroup_basis"); !basis.empty()) {
    subgroups = products(basis.substr(1, basis.find(']')));
  } else {
    subgroups[1] = parseInteger(valueOfKey(config, "subgroup_m_count")).value_or(0);
    subgroups[2] = parseInteger(valueOfKey(config, "subgroup_n_count")).value_or(0);
  }
  if (m > 1 && n > 1 && k > 1)
    assignments.push_back(fmt::format("workgroup={:.0f}x{:.0f}x{:.0f}", m, n, k));
  if (subgroups[1] >= 1 && subgroups[2] >= 1)
    assignments.push_back(fmt::format("subgroups={:.0f}x{:.0f}", subgroups[1], subgroups[2]));
  if (auto size = parseInteger(valueOfKey(pipeline, "subgroup_size")))
    assignments.push_back(fmt::format("subgroup_size={}", *size));
  if (auto promoted = integersIn(valueOfKey(config, "promote_operands")); !promoted.empty())
    assignments.push_back(fmt::format("promote_operands={}", fmt::join(promoted, ",")));
  assignments.emplace_back("split_k=1");
  if (contains(config, "use_global_load_dma"))
    assignments.emplace_back("copy=direct");
  if (auto stages = parseInteger(valueOfKey(pipeline, "prefetch_num_stages")); stages > 0)
    assignments.push_back(fmt::format("stages={}", *stages));
}

} // namespace

std::optional<Recorded> recordedByIree(Operation* op) {
  Recorded recorded{"IREE", archOf(op)};
  std::string config = textOf(op, "lowering_config");
  if (!config.starts_with("#iree_gpu."))
    return recorded.arch.empty() ? std::nullopt : std::optional(recorded);

  std::string pipeline = textOf(op->getParentOfType<func::FuncOp>(), "translation_info");
  auto add = [&](std::string_view key, StringRef value) {
    // #iree_gpu.mma_layout<X> says no more than X.
    if (value.starts_with("#") && value.consume_back(">"))
      value = value.split('<').second;
    if (!value.empty())
      recorded.facts.emplace_back(key, value);
  };
  add("mma_kind", contains(config, "mma_kind") ? valueOfKey(config, "mma_kind") : "none");
  for (const char* key :
       {"workgroup", "reduction", "partial_reduction", "subgroup", "thread", "subgroup_basis",
        "subgroup_m_count", "subgroup_n_count", "padding", "promote_operands"})
    add(key, valueOfKey(config, key));
  for (const char* key : {"pipeline", "workgroup_size", "subgroup_size"})
    add(key, valueOfKey(pipeline, key));
  translate(cast<linalg::LinalgOp>(op), config, pipeline, recorded.assignments);
  return recorded;
}

} // namespace gs
