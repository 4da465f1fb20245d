#include "import/text/mlir_scanner.h"

#include "import/limits.h"
#include "import/text/lines.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr size_t npos = std::string_view::npos;

bool opens(std::string_view text, size_t at) {
  char c = text[at];
  return c == '(' || c == '[' || c == '{' || (c == '<' && text.substr(at + 1, 1) != "=");
}

bool closes(std::string_view text, size_t at) {
  char c = text[at];
  return c == ')' || c == ']' || c == '}' ||
         (c == '>' && (at == 0 || (text[at - 1] != '-' && text[at - 1] != '=')) &&
          text.substr(at + 1, 2) != "= ");
}

[[noreturn]] void refuse(std::string_view text, size_t at, const std::string& message) {
  throw Error(Error::Kind::BadInput, message, placeAt(text, at));
}

} // namespace

size_t endOfString(std::string_view text, size_t at) {
  for (size_t i = at + 1; i < text.size(); ++i) {
    if (text[i] == '"')
      return i + 1;
    if (text[i] == '\n')
      return i;
    i += text[i] == '\\';
  }
  return text.size();
}

size_t endOfGroup(std::string_view text, size_t at) {
  int64_t depth = 0;
  while (at < text.size()) {
    depth += opens(text, at) - closes(text, at);
    at = text[at] == '"' ? endOfString(text, at) : at + 1;
    if (depth <= 0)
      return at;
  }
  return npos;
}

size_t findOutsideGroups(std::string_view text, std::string_view wanted, size_t at) {
  while (at < text.size()) {
    if (text.substr(at).starts_with(wanted))
      return at;
    at = text[at] == '"' ? endOfString(text, at) : opens(text, at) ? endOfGroup(text, at) : at + 1;
  }
  return npos;
}

std::vector<std::string_view> splitOutsideGroups(std::string_view text) {
  std::vector<std::string_view> parts;
  for (size_t comma; (comma = findOutsideGroups(text, ",")) != npos; text.remove_prefix(comma + 1))
    parts.push_back(trimmed(text.substr(0, comma)));
  if (!trimmed(text).empty())
    parts.push_back(trimmed(text));
  return parts;
}

std::string_view valueOfKey(std::string_view text, std::string_view key) {
  for (size_t at = text.find(key); at != npos; at = text.find(key, at + 1)) {
    size_t equals = text.find_first_not_of("\" \t", at + key.size());
    bool isWord =
        at == 0 || (!std::isalnum(static_cast<unsigned char>(text[at - 1])) && text[at - 1] != '_');
    if (!isWord || equals == npos || text[equals] != '=')
      continue;
    std::string_view rest = trimmed(text.substr(equals + 1));
    size_t end = 0;
    while (end < rest.size() && !contains(", \n\r", rest.substr(end, 1)) && !closes(rest, end))
      end = rest[end] == '"'   ? endOfString(rest, end)
            : opens(rest, end) ? endOfGroup(rest, end)
                               : end + 1;
    rest = rest.substr(0, end);
    return rest.size() >= 2 && rest.front() == '"' ? rest.substr(1, rest.size() - 2) : rest;
  }
  return {};
}

std::vector<int64_t> integersIn(std::string_view list) {
  std::vector<int64_t> values;
  if (list.size() < 2)
    return {};
  for (std::string_view field : split(list.substr(1, list.size() - 2), ",")) {
    auto value = parseInteger(field);
    if (!value || *value < 0 || *value > limits::size)
      return {};
    values.push_back(*value);
  }
  return values;
}

std::string condenseMlir(std::string_view text, bool elidesConstants) {
  constexpr size_t largeConstant = 4096;
  // MLIR parses and simplifies an affine expression recursively.
  constexpr size_t longestAffineMap = 4096;
  std::string code;
  size_t copied = 0, passedOver = 0;
  auto replace = [&](size_t from, size_t to, std::string_view with) {
    code.append(text, copied, from - copied).append(with);
    for (size_t at = from; (at = text.substr(0, to).find('\n', at)) != npos; ++at)
      code += '\n';
    copied = to;
  };
  int depth = 0;
  for (size_t at = 0; at < text.size();) {
    std::string_view rest = text.substr(at);
    size_t end = at + 1;
    if (at - passedOver > limits::mlirCodeBytes)
      refuse(text, at,
             fmt::format("the input has more than {} of MLIR besides its constants",
                         formatBytes(limits::mlirCodeBytes)));
    if (rest.front() == '"') {
      end = endOfString(text, at);
    } else if (rest.starts_with("//")) {
      end = std::min(text.find('\n', at), text.size());
      replace(at, end, "");
    } else if (rest.starts_with("{-#") && contains(rest, "#-}")) {
      end = text.find("#-}", at) + 3;
      passedOver += end - at;
      if (elidesConstants)
        replace(at, end, "");
    } else if (rest.starts_with("{-#")) {
      refuse(text, at, "the resources that begin here never end; the file is cut off");
    } else if (elidesConstants && (rest.starts_with("dense<\"") || rest.starts_with("dense<["))) {
      end = text.find('>', at);
      if (end++ == npos)
        refuse(text, at, "the constant that begins here never ends; the file is cut off");
      if (end - at < largeConstant ||
          text.substr(at, limits::nesting).find_first_not_of('[', 6) == npos) {
        end = at + 1;
      } else {
        passedOver += end - at;
        replace(at, end, "dense_resource<__elided__>");
      }
    } else if (rest.starts_with("affine_map<") || rest.starts_with("affine_set<")) {
      if (rest.size() > longestAffineMap &&
          endOfGroup(rest.substr(0, longestAffineMap), rest.find('<')) == npos)
        refuse(text, at,
               fmt::format("this affine map does not end within {} characters", longestAffineMap));
    } else if (opens(text, at) && ++depth > limits::nesting) {
      refuse(text, at, fmt::format("brackets nest more than {} deep", limits::nesting));
    } else if (closes(text, at)) {
      depth = std::max(0, depth - 1);
    }
    at = end;
  }
  return code.append(text, copied);
}

void limitProducts(std::string_view code) {
  constexpr std::string_view dialect = "linalg.";
  constexpr std::array products{"matmul", "matvec", "vecmat", "mmt4d", "dot", "contract", "conv_"};
  int64_t count = 0;
  for (size_t at = code.find(dialect), next; at != npos; at = next) {
    next = code.find(dialect, at + 1);
    // For a generic op this reaches to its yield.
    std::string_view op = code.substr(at, next - at).substr(dialect.size());
    std::string_view name = op.substr(0, op.find_first_of(" \n\"({"));
    // A string, such as a location's name, is an op only in the generic form.
    if (at > 0 && code[at - 1] == '"' && !op.substr(name.size()).starts_with("\"("))
      continue;
    count += name == "generic"
                 ? contains(op, "reduction") && contains(op, "arith.mul")
                 : std::ranges::any_of(products, [&](auto word) { return contains(name, word); });
    if (count > limits::ops)
      limits::refuseMoreOps(placeAt(code, at));
  }
}

} // namespace gs
