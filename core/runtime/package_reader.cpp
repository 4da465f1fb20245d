// The half of package.h that reads, and so trusts nothing.

#include "runtime/manifest_words.h"
#include "runtime/package.h"
#include "support/error.h"
#include "support/files.h"

#include <cstring>

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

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
