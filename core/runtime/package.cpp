#include "runtime/package.h"

#include "support/error.h"
#include "support/files.h"
#include "support/json_array.h"

#include <cstring>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 4> useNames{"input", "output", "input_output", "workspace"};
constexpr std::array<std::string_view, 4> jobNames{"gemm", "finish", "pack", "unpack"};
constexpr std::array<std::string_view, 3> activationNames{"none", "relu", "gelu"};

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

/// Reads one entry of `targets`, trusting none of its numbers.
class BundleReader {
public:
  BundleReader(const Package& package, const Json& target) : package(package), target(target) {}

  Bundle read() {
    bundle.arch = target.at("arch");
    bundle.vendor = target.at("vendor");
    bundle.format = target.at("format");
    bundle.binary = file(target.at("file"));
    if (target.contains("portable_file"))
      bundle.portableBinary = file(target["portable_file"]);
    bundle.launch.symbolCount = number(target.at("size_count"), 0, maxSymbols);
    if (target.contains("check"))
      for (int i = 0; i < bundle.launch.symbolCount; ++i)
        symbolValues.push_back(number(target["check"].at("sizes").at(i), 1, INT32_MAX));
    for (const Json& buffer : target.at("buffers")) {
      bundle.launch.buffers.push_back(readBuffer(buffer));
      if (buffer.contains("copies"))
        readCopies(buffer["copies"]);
    }
    for (const Json& index : target.at("cleared"))
      bundle.launch.cleared.push_back(bufferIndex(index));
    for (const Json& kernel : package.json.at("kernels"))
      if (kernel.at("arch") == target["arch"])
        bundle.launch.kernels.push_back(readKernel(kernel));
    if (bundle.launch.kernels.empty())
      badInput("the manifest lists no kernel for {}", bundle.arch);
    if (target.contains("check"))
      readCheck(target["check"]);
    return std::move(bundle);
  }

private:
  static constexpr int64_t maxSymbols = 64, maxExtent = int64_t{1} << 48;

  static int64_t number(const Json& value, int64_t least = 0, int64_t most = maxExtent) {
    if (!value.is_number_integer() || value < least || value > most)
      badInput("the manifest has {} where a number from {} to {} belongs", value.dump(), least,
               most);
    return value;
  }

  template <typename Enum>
  static Enum named(std::span<const std::string_view> names, const std::string& name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end())
      badInput("the manifest has the unknown word '{}'", name);
    return static_cast<Enum>(found - names.begin());
  }

  const std::string& file(const std::string& name) const {
    auto found = package.files.find(name);
    if (found == package.files.end() || found->second.empty())
      badInput("{} is missing or empty", name);
    return found->second;
  }

  int bufferIndex(const Json& index) const {
    return number(index, 0, std::ssize(bundle.launch.buffers) - 1);
  }

  Size readSize(const Json& json, int64_t least) const {
    if (!json.is_object())
      return number(json, least);
    Size size = number(json.at("factor"), least);
    double value = size.factor;
    for (const Json& symbol : json.at("sizes")) {
      size.symbols.push_back(number(symbol, 0, bundle.launch.symbolCount - 1));
      value *= symbolValues.empty() ? 1 : symbolValues[size.symbols.back()];
    }
    if (value > maxExtent)
      badInput("the manifest's size {} is too large", json.dump());
    return size;
  }

  Buffer readBuffer(const Json& json) const {
    Buffer buffer{.name = json.at("name"),
                  .use = named<Buffer::Use>(useNames, json.at("use")),
                  .type = parseElementType(json.at("type").get<std::string>()),
                  .offset = number(json.at("offset"))};
    for (size_t i = 0; i < json.at("shape").size(); ++i) {
      buffer.shape.push_back(readSize(json["shape"].at(i), 1));
      buffer.strides.push_back(readSize(json.at("strides").at(i), 0));
    }
    return buffer;
  }

  GridExtent readExtent(const Json& json) const {
    if (!json.is_array())
      return {{{number(json, 1)}}};
    GridExtent extent;
    for (const Json& factor : json)
      extent.factors.push_back({readSize(factor.at("size"), 1), number(factor.at("tile"), 1)});
    return extent;
  }

  /// Of the buffer that was read last.
  void readCopies(const Json& json) {
    const Buffer& buffer = bundle.launch.buffers.back();
    if (buffer.use != Buffer::Use::Workspace)
      badInput("the manifest has copies of '{}', which is no workspace", buffer.name);
    const GridExtent extent = readExtent(json);
    if (!symbolValues.empty()) {
      auto elements = static_cast<double>(Strided::of(buffer, symbolValues).extent());
      for (const auto& [size, tile] : extent.factors)
        elements *= static_cast<double>(ceilDiv(size.evaluate(symbolValues), tile));
      if (elements > maxExtent)
        badInput("the manifest's workspace '{}' is too large", buffer.name);
    }
    bundle.launch.copies[static_cast<int>(bundle.launch.buffers.size()) - 1] = extent;
  }

  /// The driver checks the rest when it encodes the map.
  TensorMapPlan readTensorMap(const Json& json) const {
    TensorMapPlan map{.buffer = bufferIndex(json.at("buffer")),
                      .offsetBytes = number(json.at("offset_bytes")),
                      .elementBytes = static_cast<int>(number(json.at("element_bytes"), 1, 4)),
                      .swizzleBytes = static_cast<int>(number(json.at("swizzle_bytes"), 32, 128))};
    for (int64_t i = 0; i < number(json.at("shape").size(), 2, 3); ++i) {
      map.shape.push_back(readSize(json["shape"].at(i), 1));
      map.box.push_back(number(json.at("box").at(i), 1, INT32_MAX));
      if (i > 0)
        map.strideBytes.push_back(readSize(json.at("stride_bytes").at(i - 1), 1));
    }
    return map;
  }

  KernelLaunch readKernel(const Json& json) const {
    KernelLaunch kernel{.symbol = json.at("symbol"),
                        .job = named<KernelLaunch::Job>(jobNames, json.at("job")),
                        .threads = static_cast<int>(number(json.at("block").at(0), 1, INT32_MAX)),
                        .sharedBytes = number(json.at("shared_bytes"), 0, INT32_MAX),
                        .dynamicSharedBytes = number(json.at("dynamic_shared_bytes"), 0, INT32_MAX),
                        .persistent = json.value("persistent", false),
                        .cluster = static_cast<int>(number(json.value("cluster", Json(1)), 1, 8)),
                        .startsEarly = json.value("starts_early", false)};
    for (const Json& argument : json.at("args"))
      if (argument.at("kind") == "pointer")
        kernel.buffers.push_back(bufferIndex(argument.at("buffer")));
      else if (argument.at("kind") == "tensor_map")
        kernel.tensorMaps.push_back(readTensorMap(argument));
    for (size_t axis = 0; axis < kernel.grid.size(); ++axis)
      kernel.grid[axis] = readExtent(json.at("grid").at(axis));
    return kernel;
  }

  BlasProblem readBlas(const Json& json) const {
    auto matrix = [&](const Json& it) -> BlasProblem::Matrix {
      return {bufferIndex(it.at("buffer")), it.at("transposed"), number(it.at("offset")),
              number(it.at("leading_dimension"), 1), number(it.at("batch_stride"))};
    };
    const Json& bias = json.at("bias");
    return {.batch = number(json.at("batch"), 1),
            .m = number(json.at("m"), 1),
            .n = number(json.at("n"), 1),
            .k = number(json.at("k"), 1),
            .a = matrix(json.at("a")),
            .b = matrix(json.at("b")),
            .c = matrix(json.at("c")),
            .sum = parseElementType(json.at("sum").get<std::string>()),
            .bias = bias.is_null() ? std::nullopt : std::optional(bufferIndex(bias)),
            .activation = named<BlasProblem::Activation>(activationNames, json.at("activation")),
            .whole = json.at("whole")};
  }

  template <typename Element>
  void copyFile(const std::string& name, std::span<Element> elements) const {
    if (file(name).size() != elements.size_bytes())
      badInput("{} has {} bytes, not {}", name, file(name).size(), elements.size_bytes());
    std::memcpy(elements.data(), file(name).data(), elements.size_bytes());
  }

  Expected readExpected(const Json& json, const Tensor& result) const {
    const int64_t count = ceilDiv(std::ssize(file(json.at("positions"))), sizeof(int64_t));
    std::vector<int64_t> positions(count);
    Expected expected{positions, Tensor(result.type(), Shape{count}), std::vector<double>(count)};
    copyFile(json["positions"], std::span(positions));
    copyFile(json.at("values"), expected.values.bytes());
    copyFile(json.at("tolerances"), std::span(expected.tolerances));
    result.layout().find(positions, expected.indices);
    if (std::ranges::min(expected.indices) < 0 || std::ranges::min(positions) < 0 ||
        std::ranges::max(positions) >= result.layout().extent())
      badInput("{} names an element outside the result", json["positions"].get<std::string>());
    return expected;
  }

  void readCheck(const Json& json) {
    Trial& trial = bundle.trial.emplace(Trial{symbolValues});
    for (const Json& name : json.at("patterns")) {
      const Buffer& buffer = bundle.launch.buffers[bufferIndex(trial.buffers.size())];
      fillWithPattern(trial.buffers.emplace_back(buffer, symbolValues), file(name));
    }
    trial.result = number(json.at("result"), 0, std::ssize(trial.buffers) - 1);
    if (json.contains("expected"))
      trial.expected = readExpected(json["expected"], trial.buffers[trial.result]);
    if (json.contains("blas"))
      bundle.blas = readBlas(json["blas"]);
    bundle.flops = json.at("flops");
  }

  const Package& package;
  const Json& target;
  Bundle bundle;
  std::vector<int64_t> symbolValues;
};

/// Turns a key that is missing or of the wrong type into an Error.
template <typename Read>
auto fromManifest(const Read& read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    const std::string_view text = error.what();
    badInput("{} is damaged: {}", manifestName, text.substr(text.find(']') + 2));
  }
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

std::vector<std::string> architecturesOf(const Package& package) {
  return fromManifest([&] {
    std::vector<std::string> names;
    for (const Json& target : package.json.at("targets"))
      names.push_back(target.at("arch"));
    return names;
  });
}

Bundle takeBundle(const Package& package, size_t index) {
  return fromManifest(
      [&] { return BundleReader(package, package.json.at("targets").at(index)).read(); });
}

Json loadManifest(const std::filesystem::path& folder) {
  return fromManifest([&] {
    constexpr int deepest = 16;
    auto refuseNesting = [&](int depth, Json::parse_event_t, Json&) {
      if (depth > deepest)
        badInput("{} is damaged: it nests more than {} deep", manifestName, deepest);
      return true;
    };
    Json manifest = Json::parse(readFile(folder / manifestName), refuseNesting);
    if (manifest.at("schema") != manifestSchema)
      badInput("{} has schema {}, and this program reads schema {}", manifestName,
               manifest["schema"].dump(), manifestSchema);
    return manifest;
  });
}

Package loadPackage(const std::filesystem::path& folder) {
  return fromManifest([&] {
    Package package{loadManifest(folder)};
    auto load = [&](const std::string& name) {
      const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
      if (path.empty() || path.is_absolute() || *path.begin() == "..")
        badInput("{} names '{}', which is outside its folder", manifestName, name);
      package.files[name] = readFile(folder / path);
    };
    for (const Json& target : package.json.at("targets")) {
      load(target.at("file"));
      if (target.contains("portable_file"))
        load(target["portable_file"]);
      for (const char* list : {"/check/patterns", "/check/expected"})
        for (const Json& name : target.value(Json::json_pointer(list), Json::array()))
          load(name);
    }
    return package;
  });
}

} // namespace gs
