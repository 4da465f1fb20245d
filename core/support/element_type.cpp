#include "support/element_type.h"

#include "support/error.h"
#include "support/text.h"

#include <array>

namespace gs {
namespace {

using enum ElementType;

constexpr auto types = std::to_array<ElementInfo>({
    {F64, "f64", 64, 11, 52, 1023},
    {F32, "f32", 32, 8, 23, 127},
    {TF32, "tf32", 32, 8, 10, 127},
    {F16, "f16", 16, 5, 10, 15},
    {BF16, "bf16", 16, 8, 7, 127},
    {F8E4M3FN, "f8E4M3FN", 8, 4, 3, 7, Specials::NanAtTop},
    {F8E5M2, "f8E5M2", 8, 5, 2, 15},
    {F8E4M3FNUZ, "f8E4M3FNUZ", 8, 4, 3, 8, Specials::NanAtMinusZero},
    {F8E5M2FNUZ, "f8E5M2FNUZ", 8, 5, 2, 16, Specials::NanAtMinusZero},
    {I1, "i1", 8},
    {I8, "i8", 8},
    {U8, "u8", 8},
    {I16, "i16", 16},
    {I32, "i32", 32},
    {I64, "i64", 64},
});

constexpr auto synonyms = std::to_array<std::pair<std::string_view, ElementType>>({
    {"fp64", F64},
    {"float64", F64},
    {"double", F64},
    {"fp32", F32},
    {"float32", F32},
    {"float", F32},
    {"xf32", TF32},
    {"fp16", F16},
    {"float16", F16},
    {"half", F16},
    {"bfloat16", BF16},
    {"int8", I8},
    {"s8", I8},
    {"uint8", U8},
    {"ui8", U8},
    {"int32", I32},
});

int largestExponent(const ElementInfo& type) {
  int reserved = type.specials == Specials::Ieee ? 1 : 0;
  return (1 << type.exponentBits) - 1 - reserved - type.exponentBias;
}

int smallestExponent(const ElementInfo& type) {
  return 1 - type.exponentBias - type.mantissaBits;
}

} // namespace

std::span<const ElementInfo> allElementTypes() {
  return types;
}

const ElementInfo& info(ElementType type) {
  return types[static_cast<size_t>(type)];
}

std::optional<ElementType> findElementType(std::string_view name) {
  std::string wanted = lowerCase(name);
  for (const ElementInfo& type : types)
    if (lowerCase(type.name) == wanted)
      return type.type;
  for (auto [synonym, type] : synonyms)
    if (synonym == wanted)
      return type;
  return std::nullopt;
}

ElementType parseElementType(std::string_view name) {
  if (auto type = findElementType(name))
    return *type;
  std::vector<std::string_view> names;
  for (const ElementInfo& type : types)
    names.push_back(type.name);
  badInput("unknown type '{}'; the types are {}", name, fmt::join(names, " "));
}

bool convertsExactly(ElementType from, ElementType to) {
  if (from == to)
    return true;
  const ElementInfo& source = info(from);
  const ElementInfo& target = info(to);
  if (!isFloat(to))
    return !isFloat(from) && target.bits > source.bits;
  if (!isFloat(from))
    return target.mantissaBits + 1 >= source.bits;
  // The 8-bit formats differ in zeros and infinities, so none holds another.
  return target.bits > 8 && target.mantissaBits >= source.mantissaBits &&
         largestExponent(target) >= largestExponent(source) &&
         smallestExponent(target) <= smallestExponent(source);
}

} // namespace gs
