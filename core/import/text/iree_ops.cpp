#include "import/text/iree_ops.h"

#include "import/text/lines.h"
#include "import/text/mlir_scanner.h"
#include "support/text.h"

namespace gs {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";

bool isIreeOp(std::string_view name) {
  constexpr std::array dialects{"hal.", "flow.", "stream.", "util.", "iree_", "amdgpu.", "check."};
  return std::ranges::any_of(dialects, [&](const char* d) { return name.starts_with(d); });
}

std::string_view leading(std::string_view text, std::string_view others) {
  return {text.begin(), std::ranges::find_if(text, [&](char c) {
            return !std::isalnum(static_cast<unsigned char>(c)) && others.find(c) == npos;
          })};
}

/// The start of an op: `%a, %b = dialect.name`.
struct Head {
  std::string_view results, name;
  size_t length = 0;
};

Head headOf(std::string_view text) {
  Head head;
  if (text.starts_with('%')) {
    head.results = leading(text, "%_$.-:, ");
    if (!text.substr(head.results.size()).starts_with('='))
      return {};
    head.length = std::min(text.find_first_not_of(blanks, head.results.size() + 1), text.size());
  }
  head.name = leading(text.substr(head.length), "_.");
  head.length += head.name.size();
  return head;
}

bool beginsStatement(std::string_view text) {
  Head head = headOf(text);
  return text.empty() || contains("}^#\"", text.substr(0, 1)) || !head.results.empty() ||
         contains(head.name, ".") || head.name == "return" || head.name == "module";
}

/// Where the op that begins the text ends, with its regions and any further lines.
size_t endOfStatement(std::string_view text, const Head& head) {
  for (size_t end = head.length; (end = findOutsideGroups(text, "\n", end)) != npos;) {
    size_t next = std::min(text.find_first_not_of(blanks, end), text.size());
    if (beginsStatement(text.substr(next)))
      return end;
    end = next;
  }
  return text.size();
}

/// The first brace outside brackets that ends its line.
size_t findRegion(std::string_view op) {
  size_t open = 0;
  while ((open = findOutsideGroups(op, "{", open)) != npos) {
    size_t next = op.find_first_not_of(" \t\r", open + 1);
    if (next != npos && op[next] == '\n')
      break;
    open = endOfGroup(op, open);
  }
  return open;
}

size_t findLastOutsideGroups(std::string_view text, std::string_view wanted) {
  size_t last = npos;
  for (size_t at = 0; (at = findOutsideGroups(text, wanted, at)) != npos; at += wanted.size())
    last = at + wanted.size();
  return last;
}

/// The type that begins the text, without IREE's `{%sizes}` and `%tied as`.
std::string_view leadingType(std::string_view text) {
  text = trimmed(text);
  if (size_t as = text.find(" as "); text.starts_with('%') && as != npos)
    text = trimmed(text.substr(as + 4));
  size_t end = leading(text, "!_.").size();
  return text.substr(0, text.substr(end).starts_with('<') ? endOfGroup(text, end) : end);
}

std::vector<std::string_view> typesAt(std::string_view op, size_t at) {
  std::string_view list = at == npos ? "" : trimmed(op.substr(at));
  if (size_t end = endOfGroup(list, 0); list.starts_with('(') && end != npos)
    list = list.substr(1, end - 2);
  std::vector<std::string_view> types = splitOutsideGroups(list);
  std::ranges::transform(types, types.begin(), leadingType);
  return types;
}

std::string onOneLine(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

/// "(T, T)" for the results of an op in any of IREE's custom forms.
std::string resultTypes(const Head& head, std::string_view op) {
  constexpr int64_t mostResults = 256;
  int64_t count = 0;
  for (std::string_view result : splitOutsideGroups(head.results))
    count += std::clamp<int64_t>(parseInteger(result.substr(result.find(':') + 1)).value_or(1), 1,
                                 mostResults);
  size_t colon = findLastOutsideGroups(op, ": ");
  size_t at = findLastOutsideGroups(op, "->");
  if (at == npos)
    at = findLastOutsideGroups(op, " to ");
  std::vector<std::string_view> types = typesAt(op, at == npos ? colon : at);
  std::vector<std::string_view> operandTypes = typesAt(op, colon);
  // A result that is tied to an operand has that operand's type.
  std::string_view tied =
      operandTypes.empty() || operandTypes[0].empty() ? "index" : operandTypes[0];
  std::ranges::replace(types, std::string_view(), tied);
  types.resize(count, types.empty() ? tied : types.back());
  return onOneLine(fmt::format("({})", fmt::join(types, ", ")));
}

class Rewriter {
public:
  Rewriter(std::string_view whole, std::vector<Remark>& notes) : whole(whole), notes(notes) {}

  /// Appends the rewritten statements of `text`, a part of the whole.
  void rewrite(std::string_view text) {
    while (!text.empty()) {
      size_t start = std::min(text.find_first_not_of(blanks), text.size());
      result += text.substr(0, start);
      text.remove_prefix(start);
      Head head = headOf(text);
      size_t end = std::min(text.find('\n'), text.size());
      if (isIreeOp(head.name) || head.name == "func.func") {
        end = endOfStatement(text, head);
        rewriteOp(head, text.substr(0, end));
      } else {
        result += text.substr(0, end);
      }
      text.remove_prefix(end);
    }
  }

  std::string result;

private:
  void keepLines(std::string_view dropped) {
    result.append(std::ranges::count(dropped, '\n'), '\n');
  }

  void rewriteOp(const Head& head, std::string_view op) {
    size_t open = findRegion(op), close = endOfGroup(op, open);
    std::string_view header = op.substr(0, open);
    bool isFunction = head.name.ends_with(".func");
    if (open != npos && close == npos) {
      throw Error(Error::Kind::BadInput,
                  fmt::format("this {} never ends; the file is cut off", head.name),
                  placeAt(whole, op.data() - whole.data()));
    }
    std::string_view body = open == npos ? "" : op.substr(open + 1, close - open - 2);
    if (isFunction) {
      // A function that others call must stay.
      keepLines(op.substr(0, head.length));
      result += "func.func";
      result += header.substr(head.length);
      if (open == npos)
        return;
      result += '{';
      if (contains(body, "linalg")) {
        rewrite(body);
      } else {
        result += "\"iree.dropped\"() : () -> ()";
        keepLines(body);
      }
      result += '}';
      keepLines(op.substr(close));
    } else if (head.name == "util.return") {
      keepLines(op.substr(0, head.length));
      result += "func.return";
      result += op.substr(head.length);
    } else if (!contains(body, "linalg.")) {
      writePlaceholder(head, op);
    } else if (contains(head.name, ".executable")) {
      result += fmt::format("module attributes {{iree.target = {}}} {{", targetOf(header));
      keepLines(header);
      rewrite(body);
      result += '}';
      keepLines(op.substr(close));
    } else {
      writeRegionOp(head, header, body);
      keepLines(op.substr(close));
    }
  }

  static std::string targetOf(std::string_view header) {
    if (size_t alias = header.find("target(#"); alias != npos && !contains(header, "arch = "))
      return std::string(leading(header.substr(alias + 7), "#_."));
    return fmt::format("{{arch = \"{}\"}}", leading(valueOfKey(header, "arch"), "_-"));
  }

  void writeName(const Head& head) {
    result += fmt::format("{}{}\"{}\"", head.results, head.results.empty() ? "" : "= ", head.name);
  }

  /// A dispatch region, whose arguments follow an `=`.
  void writeRegionOp(const Head& head, std::string_view header, std::string_view body) {
    size_t arguments = findOutsideGroups(header, "=", head.length);
    writeName(head);
    result += "() ({";
    if (std::string_view list = arguments == npos ? "" : trimmed(header.substr(arguments + 1));
        list.starts_with('('))
      result += fmt::format("^entry{}:", onOneLine(std::string(list)));
    keepLines(header);
    rewrite(body);
    result += "}) : () -> " + resultTypes(head, header.substr(head.length));
  }

  void writePlaceholder(const Head& head, std::string_view op) {
    std::string_view rest = op.substr(head.length);
    // What is stored or returned must stay used, or it would seem free to fuse away.
    std::string_view value = leading(trimmed(rest), "%_$.-#");
    auto types = typesAt(rest, findLastOutsideGroups(rest, ": "));
    bool keepsValue = head.results.empty() && value.starts_with('%') && !types.empty() &&
                      types[0].starts_with("tensor<") &&
                      (contains(head.name, "store") || contains(head.name, "return"));
    writeName(head);
    result +=
        fmt::format("({}) : ({}) -> {}", keepsValue ? value : "",
                    onOneLine(std::string(keepsValue ? types[0] : "")), resultTypes(head, rest));
    keepLines(op);
    if (head.name == "util.assume.int" && contains(op, "udiv"))
      noteAssumption(op);
  }

  void noteAssumption(std::string_view op) {
    line += static_cast<int>(std::count(whole.begin() + counted, op.begin(), '\n'));
    counted = op.data() - whole.data();
    notes.push_back({{line},
                     fmt::format("IREE knows that a dynamic size is a multiple of {}, at most {}; "
                                 "gemmscope's kernel takes any size",
                                 valueOfKey(op, "udiv"),
                                 contains(op, "umax") ? valueOfKey(op, "umax") : "unbounded")});
  }

  std::string_view whole;
  std::vector<Remark>& notes;
  size_t counted = 0;
  int line = 1;
};

/// MLIR takes no memory space from a dialect that it does not know.
std::string withoutMemorySpaces(std::string text) {
  for (std::string_view space : {", #hal.descriptor_type<", ", #amdgpu.address_space<"})
    for (size_t at = 0; (at = text.find(space, at)) != npos; ++at)
      if (size_t end = text.find_first_of(">\n", at); end != npos && text[end] == '>')
        std::fill(text.begin() + at, text.begin() + end + 1, ' ');
  return text;
}

} // namespace

std::string replaceIreeOps(std::string text, std::vector<Remark>& notes) {
  constexpr std::array signs{"hal.", "flow.", "util.", "iree_", "stream."};
  if (std::ranges::none_of(signs, [&](const char* sign) { return contains(text, sign); }))
    return text;
  text = withoutMemorySpaces(std::move(text));
  Rewriter rewriter(text, notes);
  rewriter.rewrite(text);
  return std::move(rewriter.result);
}

} // namespace gs
