#include "support/npy.h"

#include "support/error.h"
#include "support/number.h"
#include "support/parallel.h"
#include "support/text.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <numeric>

namespace gs {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";
constexpr uint32_t maxHeaderBytes = 1 << 16;
constexpr size_t dataAlignment = 64;

/// The text of the value that follows `'key':` in the header, which is a Python dict.
std::string_view field(std::string_view header, std::string_view key) {
  size_t start = header.find(key);
  start = header.find_first_not_of("'\": ", start == header.npos ? start : start + key.size());
  if (start == header.npos)
    badInput("its header has no '{}'", key);
  header.remove_prefix(start);
  if (header.starts_with('['))
    badInput("it holds records, not numbers");
  size_t end = header.starts_with('(') ? header.find(')') : header.find_first_of("'\",} ");
  if (end == header.npos)
    badInput("its header ends within '{}'", key);
  return header.substr(0, end);
}

Shape parseShape(std::string_view tuple) {
  if (!tuple.starts_with('('))
    badInput("its shape is not a tuple");
  Shape shape;
  std::vector<std::string_view> sizes = split(tuple.substr(1), ",");
  if (sizes.back().empty())
    sizes.pop_back();
  for (std::string_view text : sizes) {
    auto size = parseInteger(text.substr(0, text.find('L')));
    if (!size || *size < 0)
      badInput("its shape has a size that is not a count");
    shape.push_back(*size);
  }
  return shape;
}

void parseDtype(std::string_view descr, NpyArray& array) {
  if (descr.find_first_of("<>|=") == 0)
    descr.remove_prefix(1);
  array.kind = descr.empty() ? '?' : descr.front();
  if (array.kind == 'c')
    badInput("it holds complex numbers");
  int64_t bytes = descr.empty() ? 0 : parseInteger(descr.substr(1)).value_or(0);
  int64_t most = array.kind == 'f' ? sizeof(long double) : array.kind == 'b' ? 1 : 8;
  if (std::string_view("biufV").find(array.kind) == std::string_view::npos || bytes < 1 ||
      bytes > most || powerOfTwoFactor(bytes) != bytes)
    badInput("its dtype is not a number's");
  array.itemBytes = static_cast<int>(bytes);
  if (array.kind == 'f' && bytes == 1) // how ml_dtypes saves float8_e5m2
    array.kind = 'V';
}

std::string readExactly(std::istream& file, size_t count) {
  std::string text(count, '\0');
  if (!file.read(text.data(), static_cast<std::streamsize>(count)))
    badInput("it is too short to be a .npy file");
  return text;
}

std::string readHeader(std::istream& file) {
  std::string start = readExactly(file, magic.size() + 2);
  if (start.starts_with("PK"))
    badInput("it is a zip archive (.npz or .pt); save one array with numpy.save");
  if (!start.starts_with(magic))
    badInput("it is not a .npy file");
  int version = static_cast<unsigned char>(start[magic.size()]);
  if (version < 1 || version > 3)
    badInput("its format version {} is unknown", version);
  std::string lengthBytes = readExactly(file, version == 1 ? 2 : 4);
  uint32_t length = 0;
  std::memcpy(&length, lengthBytes.data(), lengthBytes.size());
  if (length > maxHeaderBytes)
    badInput("its header of {} bytes is too long", length);
  return readExactly(file, length);
}

NpyArray readArray(std::istream& file) {
  std::string header = readHeader(file);
  NpyArray array;
  std::string_view descr = field(header, "descr"), order = field(header, "fortran_order");
  parseDtype(descr, array);
  if (order != "True" && order != "False")
    badInput("its fortran_order is neither True nor False");
  array.fortranOrder = order == "True";
  array.shape = parseShape(field(header, "shape"));

  int64_t size = elementCount(array.shape) * array.itemBytes;
  array.data = Tensor(ElementType::U8, Shape{size});
  array.data.prepareToFill();
  std::span<std::byte> bytes = array.data.bytes();
  if (!file.read(reinterpret_cast<char*>(bytes.data()), size))
    badInput("it is cut short: {} {} needs {} bytes of data, and it has {}",
             formatShape(array.shape), array.dtype(), size, file.gcount());
  if (file.peek() != std::char_traits<char>::eof())
    badInput("more data follows its {} array", formatShape(array.shape));
  if (descr.starts_with('>'))
    for (int64_t i = 0; i < size; i += array.itemBytes)
      std::ranges::reverse(bytes.subspan(i, array.itemBytes));
  return array;
}

Strided layoutOf(const NpyArray& array) {
  if (!array.fortranOrder)
    return Strided::dense(array.shape);
  std::vector<int64_t> strides = rowMajorStrides(Shape(array.shape.rbegin(), array.shape.rend()));
  std::ranges::reverse(strides);
  return {array.shape, strides};
}

template <typename Item>
Tensor widenToDoubles(const NpyArray& array) {
  Tensor doubles(ElementType::F64, layoutOf(array));
  const auto* items = reinterpret_cast<const Item*>(array.data.bytes().data());
  std::transform(items, items + doubles.count(), reinterpret_cast<double*>(doubles.bytes().data()),
                 [](Item item) { return static_cast<double>(item); });
  return doubles;
}

/// The array's values, as the nearest element type.
Tensor valuesOf(const NpyArray& array, ElementType wanted) {
  using enum ElementType;
  int sizeClass = std::countr_zero(static_cast<unsigned>(array.itemBytes));
  auto as = [&](ElementType type) { return array.data.view(type, layoutOf(array)); };
  if (array.kind == 'f')
    return sizeClass > 3 ? widenToDoubles<long double>(array)
                         : as(std::array{F16, F32, F64}[sizeClass - 1]);
  if (array.kind == 'V' || (array.kind == 'u' && sizeClass == 3 && wanted == I64))
    return as(wanted);
  if (array.kind == 'i')
    return as(std::array{I8, I16, I32, I64}[sizeClass]);
  if (sizeClass == 0)
    return as(U8);
  return sizeClass == 1   ? widenToDoubles<uint16_t>(array)
         : sizeClass == 2 ? widenToDoubles<uint32_t>(array)
                          : widenToDoubles<uint64_t>(array);
}

/// The elements for which `test` holds, as "3 values (the first is 1.5 at [0, 2])", or nothing.
template <typename Test>
std::optional<std::string> describeValues(const Tensor& tensor, const Test& test) {
  std::mutex mutex;
  int64_t found = 0, firstFound = tensor.count();
  parallelForRanges(tensor.count(), 1 << 13, [&](int64_t first, int64_t count) {
    std::vector<int64_t> indices(count);
    std::iota(indices.begin(), indices.end(), first);
    std::vector<double> values(count);
    tensor.read(indices, values);
    if (auto hit = std::ranges::find_if(values, test); hit != values.end()) {
      std::scoped_lock lock(mutex);
      found += std::ranges::count_if(values, test);
      firstFound = std::min(firstFound, indices[hit - values.begin()]);
    }
  });
  if (!found)
    return std::nullopt;
  return fmt::format("{} {}{} at [{}])", found, found == 1 ? "value (" : "values (the first is ",
                     tensor.at(firstFound),
                     fmt::join(coordinatesOf(firstFound, tensor.shape()), ", "));
}

std::vector<std::string> checkConversion(const Tensor& values, ElementType type,
                                         std::string_view name) {
  std::vector<std::string> notes;
  auto note = [&](const auto& test, const std::string& what) {
    if (auto which = describeValues(values, test))
      notes.push_back(fmt::format("{}: {}: {}", name, what, *which));
  };
  if (isFloat(type)) {
    FloatFormat format(type);
    note(
        [&](double value) {
          return std::abs(value) > format.largest() && std::isfinite(value) &&
                 !std::isfinite(format.round(value));
        },
        fmt::format("too large for {}, and so not finite", nameOf(type)));
    return notes;
  }
  IntegerRange range = rangeOf(type);
  double span = static_cast<double>(range.most) - static_cast<double>(range.least) + 1;
  double least = type == ElementType::I1 ? 0 : -span / 2;
  auto within = [](double value, double low, double high) {
    return std::nearbyint(value) >= low && std::nearbyint(value) <= high;
  };
  double most = type == ElementType::I64 ? static_cast<double>(range.most) : span - 1;
  if (auto which = describeValues(values, [&](double v) { return !within(v, least, most); }))
    badInput("{}: {} cannot hold {}", name, nameOf(type), *which);
  if (isFloat(values.type()))
    note([](double value) { return value != std::nearbyint(value); },
         fmt::format("rounded to whole numbers for {}", nameOf(type)));
  note(
      [&](double value) {
        return !within(value, static_cast<double>(range.least), static_cast<double>(range.most));
      },
      fmt::format("outside {}, and so taken by their low bits", nameOf(type)));
  return notes;
}

} // namespace

std::string NpyArray::dtype() const {
  if (kind == 'b')
    return "bool";
  const char* family = kind == 'f' ? "float" : kind == 'i' ? "int" : kind == 'u' ? "uint" : "void";
  return fmt::format("{}{}", family, itemBytes * 8);
}

NpyArray readNpy(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  file.peek();
  if (file.fail())
    badInput("cannot read {}: {}", path.string(), std::strerror(errno));
  try {
    return readArray(file);
  } catch (const Error& error) {
    badInput("cannot read {}: {}", path.string(), error.what());
  }
}

void writeNpy(const std::filesystem::path& path, const NpyArray& array) {
  std::string header =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': ({}{}), }}",
                  array.itemBytes == 1 ? '|' : '<', array.kind, array.itemBytes,
                  array.fortranOrder ? "True" : "False", fmt::join(array.shape, ", "),
                  array.shape.size() == 1 ? "," : "");
  size_t before = magic.size() + 4;
  header.resize(roundUp(before + header.size() + 1, dataAlignment) - before, ' ');
  header.back() = '\n';

  std::ofstream file(path, std::ios::binary);
  file << magic << '\1' << '\0' << static_cast<char>(header.size())
       << static_cast<char>(header.size() >> 8) << header;
  file.write(reinterpret_cast<const char*>(array.data.bytes().data()),
             elementCount(array.shape) * array.itemBytes);
  file.close();
  if (!file)
    badInput("cannot write {}: {}", path.string(), std::strerror(errno));
}

void writeNpy(const std::filesystem::path& path, const Tensor& tensor) {
  using enum ElementType;
  ElementType type = tensor.type();
  if (isFloat(type) && type != F64 && type != F16)
    type = F32;
  bool asItIs = type == tensor.type() && tensor.layout().isDense();
  writeNpy(path, NpyArray{.kind = isFloat(type) ? 'f'
                                  : type == I1  ? 'b'
                                  : type == U8  ? 'u'
                                                : 'i',
                          .itemBytes = bytesOf(type),
                          .shape = tensor.shape(),
                          .data = asItIs ? tensor : tensor.converted(type)});
}

NpyConversion convertNpy(const NpyArray& array, ElementType type, std::string_view name) {
  if (array.kind == 'V' && array.itemBytes != bytesOf(type))
    badInput("{}: its items are {} plain bytes, and those of {} have {}; save it as float32", name,
             array.itemBytes, nameOf(type), bytesOf(type));
  Tensor values = valuesOf(array, type);
  std::vector<std::string> notes;
  if (values.type() != type)
    notes = checkConversion(values, type, name);
  else if (array.kind == 'V')
    notes.push_back(fmt::format("{}: its plain bytes are taken as {}", name, nameOf(type)));
  bool asItIs = values.type() == type && values.layout().isDense();
  return {asItIs ? values : values.converted(type), notes};
}

} // namespace gs
