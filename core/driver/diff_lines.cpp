#include "driver/diff_lines.h"

#include "import/text/lines.h"
#include "support/text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace gs {
namespace {

using Pairs = std::vector<std::pair<int, int>>;

/// The length of a common subsequence of `left` and each prefix of `right`, 64 columns at a time
/// (Hyyro's bit-vector form). Assemblies of two vendors share almost nothing, which is the worst
/// case of Myers' algorithm.
std::vector<int> prefixLengths(std::span<const int> left, std::span<const int> right) {
  size_t words = ceilDiv(right.size(), 64);
  llvm::DenseMap<int, std::vector<uint64_t>> positions;
  for (size_t i = 0; i < right.size(); ++i)
    positions.try_emplace(right[i], words).first->second[i / 64] |= uint64_t{1} << (i % 64);

  std::vector<uint64_t> flat(words, ~uint64_t{0}); // a zero bit is where the length steps up
  for (int symbol : left) {
    auto found = positions.find(symbol);
    if (found == positions.end())
      continue;
    unsigned long long carry = 0;
    for (size_t w = 0; w < words; ++w) {
      uint64_t matched = flat[w] & found->second[w];
      flat[w] = __builtin_addcll(flat[w], matched, carry, &carry) | (flat[w] - matched);
    }
  }
  std::vector<int> lengths(right.size() + 1);
  for (size_t i = 0; i < right.size(); ++i)
    lengths[i + 1] = lengths[i] + !(flat[i / 64] >> (i % 64) & 1);
  return lengths;
}

/// Hirschberg's division, which keeps the memory linear.
void appendCommon(std::span<const int> left, std::span<const int> right, int leftAt, int rightAt,
                  Pairs& pairs) {
  while (!left.empty() && !right.empty() && left.front() == right.front()) {
    pairs.emplace_back(leftAt++, rightAt++);
    left = left.subspan(1);
    right = right.subspan(1);
  }
  if (left.empty() || right.empty())
    return;
  if (left.size() == 1) {
    if (auto found = std::ranges::find(right, left.front()); found != right.end())
      pairs.emplace_back(leftAt, rightAt + (found - right.begin()));
    return;
  }
  size_t half = left.size() / 2;
  std::vector<int> before = prefixLengths(left.first(half), right);
  std::vector<int> after = prefixLengths(std::vector(left.rbegin(), left.rend() - half),
                                         std::vector(right.rbegin(), right.rend()));
  auto total = [&](size_t cut) { return before[cut] + after[right.size() - cut]; };
  size_t best = 0;
  for (size_t cut = 1; cut <= right.size(); ++cut)
    if (total(cut) > total(best))
      best = cut;
  if (total(best) == 0)
    return;
  appendCommon(left.first(half), right.first(best), leftAt, rightAt, pairs);
  appendCommon(left.subspan(half), right.subspan(best), leftAt + half, rightAt + best, pairs);
}

/// The first word after any results.
std::string_view operationOf(std::string_view line) {
  if (size_t equals = line.find(" = "); line.starts_with('%') && equals != line.npos)
    line.remove_prefix(equals + 3);
  return line.substr(0, line.find_first_of(" \t(<"));
}

/// A text's lines as numbers, at each level of likeness: the whole line, its operation, nothing.
using Keys = std::array<std::vector<int>, 3>;

Keys keysOf(const Listing& listing, llvm::StringMap<int>& numbers) {
  auto number = [&](std::string_view key) {
    return numbers.try_emplace(key, numbers.size()).first->second;
  };
  Keys keys;
  for (std::string_view line : linesOf(listing.text)) {
    std::string plain = withoutNumbering(line, *listing.syntax);
    keys[0].push_back(number(plain));
    keys[1].push_back(number(operationOf(plain)));
    keys[2].push_back(0);
  }
  return keys;
}

struct Range {
  int begin = 0, end = 0;
  std::span<const int> of(const std::vector<int>& keys) const {
    return std::span(keys).subspan(begin, end - begin);
  }
};

/// Pairs lines at one level, and what lies between those pairs at the next.
void pairLines(const Keys& left, const Keys& right, Range a, Range b, size_t level, Pairs& pairs) {
  if (level == left.size() || a.begin == a.end || b.begin == b.end)
    return;
  Pairs anchors;
  appendCommon(a.of(left[level]), b.of(right[level]), a.begin, b.begin, anchors);
  for (auto [i, j] : anchors) {
    pairLines(left, right, {a.begin, i}, {b.begin, j}, level + 1, pairs);
    pairs.emplace_back(i, j);
    a.begin = i + 1;
    b.begin = j + 1;
  }
  pairLines(left, right, a, b, level + 1, pairs);
}

} // namespace

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty())
    lines.push_back(takeLine(text));
  return lines;
}

std::string withoutNumbering(std::string_view line, const Syntax& syntax) {
  llvm::StringRef rest = trimmed(line);
  std::string plain;
  while (!rest.empty()) {
    llvm::StringRef word = rest.take_while(isNameCharacter);
    if (word.empty()) {
      char sigil = rest.front();
      rest = rest.drop_front();
      if (llvm::isSpace(sigil)) {
        plain += ' ';
        rest = rest.ltrim();
        continue;
      }
      plain += sigil;
      llvm::StringRef name = rest.take_while(isNameCharacter);
      bool isFixed = llvm::any_of(syntax.fixedNameEndings,
                                  [&](llvm::StringRef end) { return name.ends_with(end); });
      if ((sigil == '%' && !isFixed) || sigil == '^')
        rest = rest.drop_front(name.size());
      else if (sigil == '!' || sigil == '#')
        rest = rest.drop_while(llvm::isDigit);
      continue;
    }
    rest = rest.drop_front(word.size());
    llvm::StringRef stem = word.rtrim("0123456789_");
    bool registerFile = syntax.isRegisterFile(stem);
    bool label = llvm::is_contained(syntax.blockLabels, std::string_view(stem)) ||
                 (stem.empty() && plain.empty() && rest.starts_with(":"));
    plain += registerFile || label ? stem : word;
    if (registerFile && rest.starts_with("[")) {
      plain += "[]";
      rest = rest.split(']').second;
    }
  }
  return plain;
}

Pairs commonSubsequence(std::span<const int> left, std::span<const int> right) {
  Pairs pairs;
  appendCommon(left, right, 0, 0, pairs);
  return pairs;
}

std::vector<AlignedRow> alignLines(std::span<const Listing* const> texts) {
  if (texts.empty())
    return {};
  llvm::StringMap<int> numbers;
  std::vector<Keys> keys;
  for (const Listing* text : texts)
    keys.push_back(keysOf(*text, numbers));
  auto lineCount = [&](size_t text) { return static_cast<int>(keys[text][0].size()); };

  // For each text, its line beside each of the first text's, and its end beside that one's end.
  int end = lineCount(0);
  std::vector<std::vector<int>> beside(texts.size(), std::vector(end + 1, AlignedRow::gap));
  for (size_t t = 0; t < texts.size(); ++t) {
    Pairs pairs;
    pairLines(keys[0], keys[t], {0, end}, {0, lineCount(t)}, 0, pairs);
    for (auto [first, own] : pairs)
      beside[t][first] = own;
    beside[t][end] = lineCount(t);
  }

  std::vector<AlignedRow> rows;
  std::vector<int> next(texts.size());
  for (int first = 0; first <= end; ++first) {
    for (bool unpaired = true; unpaired;) {
      AlignedRow row;
      for (size_t t = 0; t < texts.size(); ++t)
        row.lines.push_back(next[t] < beside[t][first] ? next[t]++ : AlignedRow::gap);
      unpaired = std::ranges::max(row.lines) != AlignedRow::gap;
      if (unpaired)
        rows.push_back(std::move(row));
    }
    if (first == end)
      break;
    AlignedRow& row = rows.emplace_back(AlignedRow{.same = true});
    for (size_t t = 0; t < texts.size(); ++t) {
      int line = beside[t][first];
      row.lines.push_back(line);
      row.same = row.same && line != AlignedRow::gap && keys[t][0][line] == keys[0][0][first];
      next[t] = std::max(next[t], line + 1);
    }
  }
  return rows;
}

AlignedListings alignListings(std::span<const Side> sides, Stage stage) {
  AlignedListings aligned;
  std::vector<const Listing*> texts;
  for (const Side& side : sides)
    if (const Listing* listing = side.lowering ? side.lowering->listing(stage) : nullptr) {
      aligned.labels.push_back(side.label);
      aligned.lines.push_back(linesOf(listing->text));
      texts.push_back(listing);
    }
  aligned.rows = alignLines(texts);
  return aligned;
}

std::vector<bool> nearDifferences(std::span<const AlignedRow> rows, int context) {
  std::vector<bool> near(rows.size());
  int count = rows.size();
  for (int i = 0; i < count; ++i)
    if (!rows[i].same)
      std::fill(near.begin() + std::max(0, i - context),
                near.begin() + std::min(count, i + context + 1), true);
  return near;
}

} // namespace gs
