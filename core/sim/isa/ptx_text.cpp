#include "sim/isa/ptx.h"
#include "sim/ops/arithmetic.h"
#include "support/error.h"
#include "support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include <set>

namespace gs::sim::ptx {
namespace {

using llvm::StringRef;

std::string withoutComments(StringRef text) {
  std::string plain;
  while (!text.empty())
    if (text.starts_with("//"))
      text = text.substr(text.find('\n'));
    else if (text.starts_with("/*"))
      text = text.split("*/").second;
    else if (text.consume_front("${:uid}"))
      continue;
    else {
      plain += text.front();
      text = text.drop_front();
    }
  return plain;
}

/// The fields between the commas that are outside brackets.
std::vector<StringRef> operandTexts(StringRef text) {
  std::vector<StringRef> fields;
  int depth = 0;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    depth += (text[i] == '{' || text[i] == '[') - (text[i] == '}' || text[i] == ']');
    if (text[i] == ',' && depth == 0)
      fields.push_back(text.slice(std::exchange(start, i + 1), i).trim());
  }
  if (!text.trim().empty())
    fields.push_back(text.substr(start).trim());
  return fields;
}

std::vector<std::string_view> itemsOf(StringRef operand) {
  std::vector<std::string_view> items = gs::split(operand, "{}[],|");
  std::erase(items, "");
  return items;
}

/// Runs the statements of one piece of inline assembly. Forward branches become predicates.
class Interpreter {
public:
  Interpreter(Builder& b, InlineAssembly& code) : b(b), code(code) {}

  void run() {
    std::string text = withoutComments(code.text);
    for (StringRef statement : llvm::split(text, ';'))
      if (statement = skipLabels(statement); !statement.empty())
        runStatement(statement);
    if (!branchesTo.empty())
      badInput("inline PTX branches to {}, which it does not define", branchesTo.begin()->first);
  }

private:
  static bool isNameCharacter(char c) {
    return llvm::isAlnum(c) || c == '_' || c == '$' || c == '%';
  }

  StringRef skipLabels(StringRef statement) {
    for (;;) {
      statement = statement.ltrim(" \t\r\n{}");
      StringRef name = statement.take_while(isNameCharacter);
      if (!statement.substr(name.size()).starts_with(":"))
        return statement;
      statement = statement.substr(name.size() + 1);
      labels.insert(name.str());
      if (auto branch = branchesTo.extract(name.str()))
        running = arithmetic(b, "or", {running, branch.mapped()});
    }
  }

  Value* findRegister(StringRef name) {
    size_t number = 0;
    if (name.starts_with("$") && !name.drop_front().getAsInteger(10, number)) {
      if (auto tie = code.tiedTo.find(number); tie != code.tiedTo.end())
        number = tie->second;
      return number < code.operands.size() ? &code.operands[number] : nullptr;
    }
    auto entry = locals.find(name.str());
    return entry == locals.end() ? nullptr : &entry->second;
  }

  Value negated(const Value& condition) { return arithmetic(b, "xor", condition.as(i1), 1); }

  Value read(StringRef item, Type literalType) {
    if (item.consume_front("!"))
      return negated(read(item.trim(), i1));
    if (const Value* value = findRegister(item))
      return *value;
    if (item == "_")
      return constant(i32, 0);
    if (auto [base, offset] = item.split('+'); !offset.empty()) {
      Value address = read(base.trim(), i64), distance = read(offset.trim(), i64);
      return distance.known() == 0 ? address
                                   : arithmetic(b, "add", {address, distance.as(address.type)});
    }
    if (StringRef name = item; name.consume_front("%"))
      if (std::optional<Value> value = specialRegister(b, name))
        return *value;

    uint64_t bits = 0;
    double number = 0;
    StringRef digits = item.rtrim('U');
    if ((item.starts_with_insensitive("0f") || item.starts_with_insensitive("0d")) &&
        !item.drop_front(2).getAsInteger(16, bits))
      return constant(i64, bits);
    if (bool negative = digits.consume_front("-"); !digits.getAsInteger(0, bits))
      return constant(i64, negative ? -bits : bits);
    if (literalType.isFloat() && !item.getAsDouble(number))
      return convert(b, constant(f64, std::bit_cast<uint64_t>(number)), literalType);
    badInput("the simulator does not know the PTX operand `{}`", item.str());
  }

  /// `.reg .b32 a, b<2>`.
  void declare(StringRef text) {
    constexpr int maxRegisters = 1024;
    auto [typeName, names] = llvm::getToken(text);
    Type type = typeOf(typeName.drop_front());
    for (StringRef name : operandTexts(names)) {
      auto [stem, suffix] = name.split('<');
      int count = 0;
      if (!type.bits || (!suffix.empty() && suffix.drop_back().getAsInteger(10, count)) ||
          count > maxRegisters)
        badInput("the simulator does not know the PTX declaration `.reg{}`", text.str());
      locals[stem.str()] = constant(type, 0);
      for (int i = 0; i < count; ++i)
        locals[fmt::format("{}{}", stem.str(), i)] = constant(type, 0);
    }
  }

  void branch(const std::string& label, const Value& taken) {
    // The one loop in use repeats mbarrier.try_wait, which here returns only when it succeeds.
    if (taken.known() == 0)
      return;
    if (labels.contains(label))
      badInput("the simulator cannot run a loop inside inline PTX");
    Value& arriving = branchesTo.try_emplace(label, constant(i1, 0)).first->second;
    arriving = arithmetic(b, "or", {arriving, taken});
    running = arithmetic(b, "and", {running, negated(taken)});
  }

  void runStatement(StringRef statement) {
    if (statement.consume_front(".reg"))
      return declare(statement);
    Value guard = constant(i1, 1);
    if (statement.consume_front("@")) {
      auto [name, rest] = llvm::getToken(statement);
      guard = read(name, i1).as(i1);
      statement = rest;
    }
    Value enabled = arithmetic(b, "and", {running, guard});
    auto [opcode, rest] = llvm::getToken(statement);
    Instruction instruction{opcode.str(), {}};
    if (instruction.name() == "bra")
      return branch(rest.trim().str(), enabled);

    std::vector<StringRef> texts = operandTexts(rest);
    Type literalType = typeOf(opcode.rsplit('.').second);
    for (StringRef text : texts) {
      Operand& operand = instruction.operands.emplace_back();
      for (std::string_view item : itemsOf(text))
        operand.push_back(read(item, literalType));
    }
    b.predicate = enabled;
    std::optional<Results> results = execute(b, instruction);
    b.predicate.reset();
    if (!results)
      badInput("the simulator does not know the PTX instruction {}", instruction.opcode);
    if (!results->empty() && !texts.empty())
      write(itemsOf(texts[0]), *results, instruction.is("mbarrier.try_wait") ? guard : enabled);
  }

  void write(const std::vector<std::string_view>& names, const Results& results,
             const Value& where) {
    for (size_t i = 0; i < std::min(names.size(), results.size()); ++i)
      if (Value* target = findRegister(names[i]))
        *target = select(b, where, results[i].as(target->type), *target);
      else if (names[i] != "_")
        badInput("inline PTX writes to `{}`, which is no register", names[i]);
  }

  Builder& b;
  InlineAssembly& code;
  std::map<std::string, Value> locals;
  std::set<std::string> labels;
  std::map<std::string, Value> branchesTo; ///< the lanes that wait at a label further on
  Value running = constant(i1, 1);
};

} // namespace

void runAssembly(Builder& b, InlineAssembly& code) {
  Interpreter(b, code).run();
}

} // namespace gs::sim::ptx
