#include "import/text/older_spellings.h"

#include "import/text/lines.h"
#include "import/text/mlir_scanner.h"
#include "support/text.h"

#include <functional>

namespace gs {
namespace {

constexpr size_t npos = std::string_view::npos;

/// New text for an op's name and the first `consumed` characters after it.
struct Rewrite {
  std::string text;
  size_t consumed = 0;
};
using Rewriter = std::function<std::optional<Rewrite>(std::string_view rest)>;

struct Spelling {
  std::string_view old;
  std::string_view readAs;
  Rewriter rewrite; ///< null: `readAs` replaces `old`
};

Rewriter withMaps(std::string_view op, std::string_view loops, std::string_view a,
                  std::string_view b, std::string_view result) {
  return [=](std::string_view) {
    return Rewrite{fmt::format("{0} indexing_maps = [affine_map<({1}) -> ({2})>, "
                               "affine_map<({1}) -> ({3})>, affine_map<({1}) -> ({4})>]",
                               op, loops, a, b, result)};
  };
}

std::optional<Rewrite> unsignedMatmul(std::string_view rest) {
  std::string text = "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>";
  size_t next = rest.find_first_not_of(' ');
  if (next != npos && rest[next] == '{')
    return Rewrite{text + ", ", next + 1};
  return Rewrite{text + "}"};
}

/// linalg.elemwise_binary {fun = #linalg.binary_fn<add>}
std::optional<Rewrite> elementwise(std::string_view rest) {
  size_t end = endOfGroup(rest, rest.find('{'));
  std::string_view function = end == npos ? "" : valueOfKey(rest.substr(0, end), "fun");
  if (!contains(function, "<"))
    return std::nullopt;
  return Rewrite{fmt::format("linalg.elementwise kind = #linalg.elementwise_kind{}",
                             function.substr(function.find('<'))),
                 end};
}

/// linalg.init_tensor [%m, 64]
std::optional<Rewrite> initTensor(std::string_view rest) {
  size_t open = rest.find('['), close = rest.find(']');
  if (close == npos || open > close)
    return std::nullopt;
  auto sizes = split(rest.substr(open + 1, close - open - 1), ",");
  std::erase_if(sizes, [](std::string_view size) { return !size.starts_with('%'); });
  return Rewrite{fmt::format("tensor.empty({})", fmt::join(sizes, ", ")), close + 1};
}

/// Static sizes only: a dynamic one would need ops that compute it.
Rewriter withOutputShape(std::string_view op) {
  return [op](std::string_view rest) -> std::optional<Rewrite> {
    size_t groups = endOfGroup(rest, rest.find('['));
    size_t into = rest.find(" into ");
    if (groups == npos || into == npos || contains(rest.substr(0, into), "output_shape"))
      return std::nullopt;
    auto sizes = split(rest.substr(rest.find('<', into) + 1), "x");
    sizes.erase(std::ranges::find_if(sizes, [](auto size) { return !parseInteger(size); }),
                sizes.end());
    return Rewrite{
        fmt::format("{}{} output_shape [{}]", op, rest.substr(0, groups), fmt::join(sizes, ", ")),
        groups};
  };
}

std::vector<Spelling> spellings() {
  constexpr std::string_view matmul = "linalg.matmul with indexing_maps";
  constexpr std::string_view batch = "linalg.batch_matmul with indexing_maps";
  return {
      {"linalg.matmul_transpose_a", matmul,
       withMaps("linalg.matmul", "m, n, k", "k, m", "k, n", "m, n")},
      {"linalg.matmul_transpose_b", matmul,
       withMaps("linalg.matmul", "m, n, k", "m, k", "n, k", "m, n")},
      {"linalg.batch_matmul_transpose_a", batch,
       withMaps("linalg.batch_matmul", "b, m, n, k", "b, k, m", "b, k, n", "b, m, n")},
      {"linalg.batch_matmul_transpose_b", batch,
       withMaps("linalg.batch_matmul", "b, m, n, k", "b, m, k", "b, n, k", "b, m, n")},
      {"linalg.matmul_unsigned", "linalg.matmul with cast_unsigned", unsignedMatmul},
      {"linalg.elemwise_unary", "linalg.elementwise", elementwise},
      {"linalg.elemwise_binary", "linalg.elementwise", elementwise},
      {"linalg.init_tensor", "tensor.empty", initTensor},
      {"tensor.expand_shape", "one with output_shape", withOutputShape("tensor.expand_shape")},
      {"memref.expand_shape", "one with output_shape", withOutputShape("memref.expand_shape")},
      {"tensor.pack", "linalg.pack"},
      {"tensor.unpack", "linalg.unpack"},
      {"arith.maxf", "arith.maximumf"},
      {"arith.minf", "arith.minimumf"},
      {"bufferization.to_memref", "bufferization.to_buffer"},
  };
}

bool isSpace(char c) {
  return std::isspace(static_cast<unsigned char>(c));
}

} // namespace

std::string upgradeSpellings(std::string text, std::vector<Remark>& notes) {
  constexpr size_t longestOp = 2048;
  for (const Spelling& spelling : spellings()) {
    std::string upgraded;
    size_t copied = 0;
    for (size_t at = 0; (at = text.find(spelling.old, std::max(at + 1, copied))) != npos;) {
      std::string_view rest = std::string_view(text).substr(at + spelling.old.size(), longestOp);
      if (!(isSpace(text[at - 1]) || text[at - 1] == '=') ||
          !(rest.starts_with('{') || (!rest.empty() && isSpace(rest[0]))))
        continue;
      rest = rest.substr(0, rest.find('\n'));
      auto rewrite =
          spelling.rewrite ? spelling.rewrite(rest) : Rewrite{std::string(spelling.readAs)};
      if (!rewrite)
        continue;
      if (copied == 0)
        notes.push_back({placeAt(text, at),
                         fmt::format("MLIR 22 no longer has this form of {}; it is read as {}",
                                     spelling.old, spelling.readAs)});
      upgraded.append(text, copied, at - copied).append(rewrite->text);
      copied = at + spelling.old.size() + rewrite->consumed;
    }
    if (copied != 0)
      text = upgraded.append(text, copied);
  }
  return text;
}

} // namespace gs
