#pragma once

#include "support/text.h"

#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace gs::ui {

/// Takes the values of an op's dynamic sizes.
class SizesField : public QLineEdit {
public:
  SizesField() {
    setPlaceholderText("Dynamic sizes, such as 77, 5");
    setAccessibleName("Dynamic sizes");
    setValidator(
        new QRegularExpressionValidator(QRegularExpression(R"(([1-9]\d{0,8}(, ?| |$))*)"), this));
    setFixedWidth(200);
  }

  /// None while it is hidden.
  std::vector<int64_t> values() const {
    std::vector<int64_t> all;
    std::string typed = isHidden() ? "" : text().toStdString();
    for (std::string_view size : split(typed, ", "))
      if (!size.empty())
        all.push_back(*parseInteger(size));
    return all;
  }
};

} // namespace gs::ui
