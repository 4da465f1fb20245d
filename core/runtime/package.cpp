#include "runtime/package.h"

#include "runtime/manifest_words.h"
#include "support/error.h"
#include "support/json_array.h"

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

Json sizeJson(const Size& size) {
  return size.isStatic() ? Json(size.factor)
                         : Json{{"factor", size.factor}, {"sizes", size.symbols}};
}

Json extentJson(const GridExtent& extent) {
  if (std::ranges::all_of(extent.factors, &Size::isStatic, &GridExtent::Factor::size))
    return extent.evaluate({});
  return jsonArray(extent.factors, [](const GridExtent::Factor& factor) {
    return Json{{"size", sizeJson(factor.size)}, {"tile", factor.tile}};
  });
}

Json bufferJson(const Buffer& buffer) {
  return {{"name", buffer.name},
          {"use", useNames[static_cast<int>(buffer.use)]},
          {"type", nameOf(buffer.type)},
          {"element_bytes", bytesOf(buffer.type)},
          {"shape", jsonArray(buffer.shape, sizeJson)},
          {"strides", jsonArray(buffer.strides, sizeJson)},
          {"offset", buffer.offset}};
}

/// The bytes of all workspaces, each padded as the C launcher pads it; null if sizes decide them.
Json workspaceJson(const LaunchPlan& plan) {
  constexpr int64_t alignment = 256;
  int64_t bytes = 0;
  for (const Buffer& buffer : plan.buffers) {
    if (buffer.use != Buffer::Use::Workspace)
      continue;
    if (!std::ranges::all_of(buffer.shape, &Size::isStatic) || !plan.copies.empty())
      return nullptr;
    bytes += roundUp(buffer.bytes({}), alignment);
  }
  return bytes;
}

Json kernelJson(const KernelLaunch& kernel, const Bundle& bundle, const std::string& file) {
  Json args = jsonArray(kernel.buffers, [&](int index) {
    const Buffer& buffer = bundle.launch.buffers[index];
    return Json{{"name", buffer.name},
                {"kind", "pointer"},
                {"type", nameOf(buffer.type)},
                {"buffer", index}};
  });
  for (int symbol = 0; symbol < bundle.launch.symbolCount; ++symbol)
    args.push_back({{"name", fmt::format("size{}", symbol)}, {"kind", "size"}, {"type", "i32"}});
  for (const TensorMapPlan& map : kernel.tensorMaps)
    args.push_back({{"name", bundle.launch.buffers[map.buffer].name + "_map"},
                    {"kind", "tensor_map"},
                    {"buffer", map.buffer},
                    {"offset_bytes", map.offsetBytes},
                    {"element_bytes", map.elementBytes},
                    {"shape", jsonArray(map.shape, sizeJson)},
                    {"stride_bytes", jsonArray(map.strideBytes, sizeJson)},
                    {"box", map.box},
                    {"swizzle_bytes", map.swizzleBytes}});
  return {{"arch", bundle.arch},
          {"file", file},
          {"symbol", kernel.symbol},
          {"job", jobNames[static_cast<int>(kernel.job)]},
          {"args", args},
          {"grid", jsonArray(kernel.grid, extentJson)},
          {"persistent", kernel.persistent},
          {"cluster", kernel.cluster},
          {"starts_early", kernel.startsEarly},
          {"block", {kernel.threads, 1, 1}},
          {"shared_bytes", kernel.sharedBytes},
          {"dynamic_shared_bytes", kernel.dynamicSharedBytes}};
}

Json blasJson(const BlasProblem& blas) {
  auto matrixJson = [](const BlasProblem::Matrix& matrix) {
    return Json{{"buffer", matrix.buffer},
                {"transposed", matrix.transposed},
                {"offset", matrix.offset},
                {"leading_dimension", matrix.leadingDimension},
                {"batch_stride", matrix.batchStride}};
  };
  return {{"batch", blas.batch},
          {"m", blas.m},
          {"n", blas.n},
          {"k", blas.k},
          {"a", matrixJson(blas.a)},
          {"b", matrixJson(blas.b)},
          {"c", matrixJson(blas.c)},
          {"sum", nameOf(blas.sum)},
          {"bias", blas.bias ? Json(*blas.bias) : Json()},
          {"activation", activationNames[static_cast<int>(blas.activation)]},
          {"whole", blas.whole}};
}

template <typename Element>
std::string rawBytes(std::span<Element> elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

Json addTrial(const Bundle& bundle, std::map<std::string, std::string>& files) {
  const Trial& trial = *bundle.trial;
  auto add = [&](std::string_view name, std::string bytes) {
    std::string path = fmt::format("{}/check/{}.bin", bundle.arch, name);
    files[path] = std::move(bytes);
    return path;
  };
  Json check = {{"sizes", trial.symbolValues}, {"result", trial.result}, {"flops", bundle.flops}};
  for (size_t i = 0; i < trial.buffers.size(); ++i)
    check["patterns"].push_back(
        add(fmt::format("buffer{}", i), std::string(patternOf(trial.buffers[i]))));
  if (const size_t count = trial.expected.indices.size()) {
    std::vector<int64_t> positions(count);
    trial.buffers[trial.result].layout().locate(trial.expected.indices, positions);
    std::vector<double> tolerances = trial.expected.tolerances;
    tolerances.resize(count);
    check["expected"] = {{"positions", add("positions", rawBytes(std::span(positions)))},
                         {"values", add("values", rawBytes(trial.expected.values.bytes()))},
                         {"tolerances", add("tolerances", rawBytes(std::span(tolerances)))}};
  }
  if (bundle.blas)
    check["blas"] = blasJson(*bundle.blas);
  return check;
}

} // namespace

Json& addBundle(Package& package, const Bundle& bundle) {
  const std::string stem = bundle.arch + "/kernel.";
  Json target = {{"arch", bundle.arch},
                 {"vendor", bundle.vendor},
                 {"format", bundle.format},
                 {"file", stem + bundle.format}};
  package.files[stem + bundle.format] = bundle.binary;
  if (!bundle.portableBinary.empty()) {
    const std::string name = stem + (bundle.format == "cubin" ? "ptx" : "spv");
    target["portable_file"] = name;
    package.files[name] = bundle.portableBinary;
  }
  target["size_count"] = bundle.launch.symbolCount;
  target["buffers"] = jsonArray(bundle.launch.buffers, bufferJson);
  for (const auto& [buffer, count] : bundle.launch.copies)
    target["buffers"][buffer]["copies"] = extentJson(count);
  target["workspace_bytes"] = workspaceJson(bundle.launch);
  target["cleared"] = bundle.launch.cleared;
  if (bundle.trial)
    target["check"] = addTrial(bundle, package.files);
  package.json["schema"] = manifestSchema;
  for (const KernelLaunch& kernel : bundle.launch.kernels)
    package.json["kernels"].push_back(kernelJson(kernel, bundle, stem + bundle.format));
  return package.json["targets"].emplace_back(std::move(target));
}

} // namespace gs
