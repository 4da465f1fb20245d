#pragma once

#include <QString>

#include <fmt/format.h>

template <>
struct fmt::formatter<QString> : fmt::formatter<std::string> {
  auto format(const QString& text, fmt::format_context& context) const {
    return fmt::formatter<std::string>::format(text.toStdString(), context);
  }
};

namespace gs::ui {

inline QString qs(std::string_view text) {
  return QString::fromUtf8(text.data(), text.size());
}

QString vqformat(fmt::string_view format, fmt::format_args arguments);

template <typename... Args>
QString qformat(fmt::format_string<Args...> format, Args&&... args) {
  return vqformat(format, fmt::make_format_args(args...));
}

/// "1,200".
QString grouped(int64_t count);
/// "12.3 µs".
QString timeText(double microseconds);
/// With arrows between the steps of a path.
QString typeset(std::string_view path);

/// "1 op", "1,200 ops".
QString counted(int64_t count, const QString& noun);

/// With a capital, and a full stop if it has none.
QString sentence(std::string_view text);

/// Qt guesses whether a tooltip is HTML; this one shows `text` as it is, wrapped.
QString tooltip(const QString& text);

} // namespace gs::ui
