#include "driver/program_module.h"

#include "import/limits.h"
#include "import/logs/log_reader.h"
#include "import/mlir_reader.h"
#include "import/text/lines.h"
#include "import/triton_reader.h"
#include "import/workload_module.h"
#include "support/text.h"

#include <cstring>

namespace gs {
namespace {

/// A log up to this size keeps its text, for an editor to show.
constexpr size_t keptLogBytes = size_t{8} << 20;

/// Throws if the source holds damage and nothing else.
std::shared_ptr<const Program> programOf(Source source, InputFormat format, Contents contents) {
  auto damaged = std::ranges::find(contents.skipped, true, &Remark::damaged);
  if (contents.ops.empty() && damaged != contents.skipped.end())
    throw Error(Error::Kind::BadInput, damaged->text, damaged->place);
  std::ranges::sort(contents.skipped, {}, [](const Remark& remark) {
    return std::tie(remark.place.line, remark.place.column);
  });
  return std::make_shared<const Program>(Program{std::move(contents), std::move(source), format});
}

/// Appends the next block of the file to `text`. False at its end.
bool readBlock(std::FILE* file, const std::string& path, std::string& text) {
  std::array<char, size_t{64} << 10> block;
  size_t count = std::fread(block.data(), 1, block.size(), file);
  if (std::ferror(file))
    badInput("cannot read {}: {}", path, std::strerror(errno));
  text.append(block.data(), count);
  return count != 0;
}

} // namespace

Source sourceOf(const Workload& workload) {
  validate(workload);
  std::string name = std::holds_alternative<GemmSpec>(workload) ? "gemm" : "conv";
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Source source{name + ".mlir"};
  llvm::raw_string_ostream stream(source.text);
  buildWorkload(workload, name, mlir::UnknownLoc::get(context.get())).module->print(stream);
  return source;
}

std::shared_ptr<const Program> Program::read(Source source, const std::stop_token& stop) {
  if (trimmed(withoutByteOrderMark(source.text)).empty())
    throw Error(Error::Kind::BadInput, "the input is empty", {1});
  if (!contains(source.text, "\n"))
    std::ranges::replace(source.text, '\r', '\n');
  InputFormat format = detectFormat(source.text);
  Contents contents;
  if (format == InputFormat::Log) {
    LogReader reader(stop);
    reader.add(source.text);
    contents = reader.finish();
  } else {
    contents = format == InputFormat::Triton ? readTriton(source.text)
                                             : readMlir(source.name, source.text, stop);
  }
  return programOf(std::move(source), format, std::move(contents));
}

std::shared_ptr<const Program> Program::readFile(const std::string& path,
                                                 const std::stop_token& stop) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (!file)
    badInput("cannot read {}: {}", path, std::strerror(errno));
  Source source{path == "-" ? "<stdin>" : path};
  while (source.text.size() <= keptLogBytes)
    if (!readBlock(file, path, source.text))
      return read(std::move(source), stop);

  if (detectFormat(source.text) == InputFormat::Log) {
    LogReader reader(stop);
    do {
      reader.add(source.text);
      source.text.clear();
    } while (readBlock(file, path, source.text));
    return programOf({source.name}, InputFormat::Log, reader.finish());
  }

  std::error_code unknown;
  uintmax_t size = std::filesystem::file_size(path, unknown);
  if (!unknown && size <= limits::mlirBytes)
    source.text.reserve(size);
  do {
    throwIfStopped(stop);
    if (std::max<uintmax_t>(unknown ? 0 : size, source.text.size()) > limits::mlirBytes)
      badInput("{} is larger than {}; print it with --mlir-elide-elementsattrs-if-larger=16 and "
               "--mlir-elide-resource-strings-if-larger=16",
               source.name, formatBytes(limits::mlirBytes));
  } while (readBlock(file, path, source.text));
  return read(std::move(source), stop);
}

std::shared_ptr<const Program> Program::withRecordedConfigs() const {
  auto copy = std::make_shared<Program>(*this);
  for (Op& op : copy->ops)
    op.usesRecorded = op.recorded && !op.recorded->assignments.empty();
  if (std::ranges::none_of(copy->ops, &Op::usesRecorded))
    badInput("{} records no config that has a counterpart here", source.name);
  return copy;
}

Settings Program::settingsFor(int op, const Target& target, const Settings& user) const {
  auto found = tuned.find({op, target.device});
  if (found == tuned.end())
    return ops[op].settingsFrom(user);
  return Settings::pinning(found->second).overriddenBy(user);
}

OpModule moduleOf(const Program& program, int op, const Architecture& arch,
                  mlir::MLIRContext& context) {
  const Op& chosen = program.ops.at(op);
  if (program.format == InputFormat::Triton)
    throw Error(Error::Kind::BadInput,
                "a tt.dot has a tile but no GEMM sizes, so there is nothing to compile; give the "
                "sizes with --gemm",
                chosen.place);
  if (program.format == InputFormat::Mlir)
    return parseModuleOf(chosen, program.source.name, program.source.text, context);

  mlir::Location location =
      mlir::FileLineColLoc::get(&context, program.source.name, chosen.place.line, 1);
  return buildWorkload(chosen.workloadFor(arch), chosen.function, location);
}

} // namespace gs
