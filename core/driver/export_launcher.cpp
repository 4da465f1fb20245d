#include "driver/export_launcher.h"

#include "driver/export_templates.h"
#include "runtime/gpu/gpu_driver.h"
#include "support/error.h"

#include <fmt/ranges.h>

namespace gs {
namespace {

// GEMMSCOPE_MAX_ARGUMENTS and GEMMSCOPE_MAX_STEPS of gemmscope_launch.h.
constexpr size_t maxArguments = 64, maxSteps = 16;

using Fields = std::map<std::string_view, std::string>;

/// Replaces each `@FIELD@`.
std::string filled(std::string_view text, const Fields& fields) {
  std::string result;
  for (size_t open = 0; (open = text.find('@')) != std::string_view::npos;) {
    const size_t close = text.find('@', open + 1);
    result.append(text.substr(0, open)).append(fields.at(text.substr(open + 1, close - open - 1)));
    text.remove_prefix(close + 1);
  }
  return result.append(text);
}

/// `text(i)` for each i below `count`.
template <typename Text>
std::string joined(size_t count, std::string_view separator, const Text& text) {
  std::vector<std::string> parts;
  for (size_t i = 0; i < count; ++i)
    parts.push_back(text(i));
  return fmt::format("{}", fmt::join(parts, separator));
}

size_t argumentCount(const LaunchPlan& plan) {
  return std::ranges::find(plan.buffers, Buffer::Use::Workspace, &Buffer::use) -
         plan.buffers.begin();
}

/// As C, in 64 bits.
std::string expression(const Size& size) {
  std::string text = fmt::format("{}ull", size.factor);
  for (int symbol : size.symbols)
    text += fmt::format(" * size[{}]", symbol);
  return text;
}

std::string bytesExpression(const Buffer& buffer) {
  if (std::ranges::all_of(buffer.shape, &Size::isStatic) &&
      std::ranges::all_of(buffer.strides, &Size::isStatic))
    return expression(buffer.bytes({}));
  std::string elements = std::to_string(buffer.offset + 1);
  for (size_t i = 0; i < buffer.shape.size(); ++i)
    elements +=
        fmt::format(" + ({} - 1) * {}", expression(buffer.shape[i]), expression(buffer.strides[i]));
  return fmt::format("({}) * {}", elements, bytesOf(buffer.type));
}

std::string gridExpression(const GridExtent& extent) {
  if (std::ranges::all_of(extent.factors, &Size::isStatic, &GridExtent::Factor::size))
    return expression(extent.evaluate({}));
  return joined(extent.factors.size(), " * ", [&](size_t i) {
    const auto& [size, tile] = extent.factors[i];
    return fmt::format("(({} + {}) / {})", expression(size), tile - 1, tile);
  });
}

std::string mapMeasure(const TensorMapPlan& map, size_t index) {
  auto list = [](const std::vector<Size>& sizes) {
    return joined(sizes.size(), ", ", [&](size_t i) { return expression(sizes[i]); });
  };
  return fmt::format("  const gemmscope_map map{0} = {{\n      {1}, {2}, {3}, {4}, {5}ull, "
                     "{{{6}}}, {{{7}}}, {{{8}}}}};\n"
                     "  extents->maps[{0}] = map{0};\n",
                     index, map.buffer, map.shape.size(), map.elementBytes, map.swizzleBytes,
                     map.offsetBytes, list(map.shape), list(map.strideBytes),
                     fmt::join(map.box, ", "));
}

/// With a final 0, which PTX needs.
std::string byteArray(const std::string& name, std::string_view bytes) {
  constexpr size_t perLine = 32;
  std::string text =
      fmt::format("static const unsigned char {}[] __attribute__((aligned(16))) = {{", name);
  for (size_t i = 0; i < bytes.size(); ++i)
    fmt::format_to(std::back_inserter(text), "{}{},", i % perLine ? "" : "\n",
                   static_cast<uint8_t>(bytes[i]));
  return text + "0};\n";
}

/// The definitions that one entry of the table of targets names.
std::string planDefinitions(const Bundle& bundle, const std::string& prefix) {
  const LaunchPlan& plan = bundle.launch;
  if (plan.buffers.size() + plan.symbolCount > maxArguments || plan.kernels.size() > maxSteps)
    badInput("an export can have at most {} arguments and {} kernels", maxArguments, maxSteps);
  std::string steps, measures;
  size_t maps = 0;
  for (size_t i = 0; i < plan.buffers.size(); ++i)
    measures += fmt::format("  extents->bytes[{}] = {};\n", i, bytesExpression(plan.buffers[i]));
  for (const auto& [buffer, count] : plan.copies)
    measures += fmt::format("  extents->bytes[{}] *= {};\n", buffer, gridExpression(count));
  for (size_t i = 0; i < plan.kernels.size(); ++i) {
    const KernelLaunch& kernel = plan.kernels[i];
    steps += fmt::format("    {{{}, {}, {}, {}, {{{}}}, {}, {}, {:d}, {}, {:d}}},\n",
                         nlohmann::json(kernel.symbol).dump(), kernel.threads,
                         kernel.dynamicSharedBytes, kernel.buffers.size(),
                         fmt::join(kernel.buffers, ", "), maps, kernel.tensorMaps.size(),
                         kernel.persistent, kernel.cluster, kernel.startsEarly);
    for (const TensorMapPlan& map : kernel.tensorMaps)
      measures += mapMeasure(map, maps++);
    for (size_t axis = 0; axis < kernel.grid.size(); ++axis)
      measures += fmt::format("  extents->grid[{}][{}] = {};\n", i, axis,
                              gridExpression(kernel.grid[axis]));
  }
  std::string text = fmt::format(
      "static const gemmscope_step {0}_steps[] = {{\n{1}}};\n\n"
      "static inline void {0}_measure(const int32_t* size, gemmscope_extents* extents) {{\n"
      "  (void)size;\n{2}}}\n\n",
      prefix, steps, measures);
  text += byteArray(prefix + "_image", bundle.binary);
  if (!bundle.portableBinary.empty())
    text += byteArray(prefix + "_ptx", bundle.portableBinary);
  return text + "\n";
}

std::string plansHeader(std::span<const Bundle> bundles, const std::string& name) {
  std::string definitions, entries;
  for (const Bundle& bundle : bundles) {
    const std::string prefix = name + "_" + bundle.arch;
    const LaunchPlan& plan = bundle.launch;
    uint64_t cleared = 0;
    for (int buffer : plan.cleared)
      cleared |= uint64_t{1} << buffer;
    definitions += planDefinitions(bundle, prefix);
    entries +=
        fmt::format("    {{\"{1}\", {2:d}, {0}_image, {3}, {4}, {5}, {6}, {7}, {8:#x},\n     "
                    "{0}_steps, {0}_measure}},\n",
                    prefix, bundle.arch, apiFor(bundle) == GpuApi::Hip,
                    bundle.portableBinary.empty() ? "NULL" : prefix + "_ptx", argumentCount(plan),
                    plan.buffers.size(), plan.symbolCount, plan.kernels.size(), cleared);
  }
  return fmt::format(
      "/* The binaries and launch plans behind {0}.h, which is the file to include. */\n"
      "#include \"gemmscope_launch.h\"\n\n{1}"
      "static const gemmscope_target {0}_targets[] = {{\n{2}}};\n",
      name, definitions, entries);
}

/// "size0", "64" or "4 x size1".
std::string describeSize(const Size& size) {
  std::vector<std::string> factors;
  if (size.factor != 1 || size.isStatic())
    factors.push_back(std::to_string(size.factor));
  for (int symbol : size.symbols)
    factors.push_back(fmt::format("size{}", symbol));
  return fmt::format("{}", fmt::join(factors, " x "));
}

std::string describeArgument(std::span<const Bundle> bundles, size_t index) {
  const Buffer& buffer = bundles.front().launch.buffers[index];
  auto list = [](const std::vector<Size>& sizes) {
    return joined(sizes.size(), ", ", [&](size_t i) { return describeSize(sizes[i]); });
  };
  std::string text = fmt::format(" *   d_{}: {} {} [{}]", buffer.name,
                                 buffer.use == Buffer::Use::Input    ? "reads"
                                 : buffer.use == Buffer::Use::Output ? "writes"
                                                                     : "updates",
                                 nameOf(buffer.type), list(buffer.shape));
  if (buffer == Buffer::dense(buffer.name, buffer.use, buffer.type, buffer.shape))
    text += ", row-major";
  else
    text += fmt::format(", strides [{}] from element {}", list(buffer.strides), buffer.offset);
  for (const Bundle& other : bundles)
    if (ElementType type = other.launch.buffers[index].type; type != buffer.type)
      text += fmt::format("; {} on {}", nameOf(type), other.arch);
  return text;
}

/// An element type as example.c decodes it.
std::string formatOf(ElementType type) {
  const ElementInfo& it = info(type);
  constexpr std::array floatKinds{"IEEE", "NAN_AT_TOP", "NAN_AT_MINUS_ZERO"};
  const char* kind = isFloat(type)             ? floatKinds[static_cast<int>(it.specials)]
                     : type == ElementType::U8 ? "UNSIGNED"
                                               : "SIGNED";
  return fmt::format("{{{}, {}, {}, {}}}", kind, it.bits, it.mantissaBits, it.exponentBias);
}

} // namespace

bool hasLauncher(const Bundle& bundle) {
  return apiFor(bundle).has_value();
}

void addLaunchers(Package& package, std::span<const Bundle> bundles, const std::string& name) {
  const LaunchPlan& plan = bundles.front().launch;
  const size_t buffers = argumentCount(plan), sizes = plan.symbolCount;
  auto eachSize = [&](std::string_view separator, fmt::format_string<size_t&> pattern) {
    return joined(sizes, separator, [&](size_t i) { return fmt::format(pattern, i); });
  };
  // C has no empty arrays.
  auto orZero = [](const std::string& list) { return list.empty() ? "0" : list; };
  Fields fields{
      {"NAME", name},
      {"ARCHS", joined(bundles.size(), ", ", [&](size_t i) { return bundles[i].arch; })},
      {"TARGET_COUNT", std::to_string(bundles.size())},
      {"ARGUMENTS", joined(buffers, "\n", [&](size_t i) { return describeArgument(bundles, i); })},
      {"BUFFER_PARAMETERS", joined(buffers, ", ",
                                   [&](size_t i) {
                                     const Buffer& buffer = plan.buffers[i];
                                     return (buffer.use == Buffer::Use::Input ? "const void* d_"
                                                                              : "void* d_") +
                                            buffer.name;
                                   })},
      {"BUFFERS", joined(buffers, ", ", [&](size_t i) { return "d_" + plan.buffers[i].name; })},
      {"SIZE_PARAMETERS", eachSize("", ", int32_t size{}")},
      {"SIZES", orZero(eachSize(", ", "size{}"))},
  };
  package.files["gemmscope_launch.h"] = templates::launchHeader;
  package.files[name + "_plans.h"] = plansHeader(bundles, name);
  package.files[name + ".h"] = filled(templates::kernelHeader, fields);
  package.files[name + ".py"] = templates::pythonModule;
  package.files["CMakeLists.txt"] = filled(templates::cmakeLists, fields);
  package.files["README.md"] = filled(templates::readme, fields);

  if (!std::ranges::all_of(bundles, [](const Bundle& bundle) { return bundle.trial.has_value(); }))
    return;
  const Trial& trial = *bundles.front().trial;
  fields.insert({
      {"BUFFER_COUNT", std::to_string(buffers)},
      {"RESULT", std::to_string(trial.result)},
      {"CHECK_SIZES", orZero(fmt::format("{}", fmt::join(trial.symbolValues, ", ")))},
      {"FORMATS",
       joined(bundles.size(), ", ",
              [&](size_t i) { return formatOf(bundles[i].launch.buffers[trial.result].type); })},
      {"CALL_BUFFERS",
       joined(buffers, ", ", [](size_t i) { return fmt::format("buffer[{}]", i); })},
      {"CALL_SIZES", eachSize("", ", size[{}]")},
  });
  package.files["example.c"] = filled(templates::example, fields);
}

} // namespace gs
