#pragma once

#include "document/document.h"
#include "widgets/controls.h"

namespace gs::ui {

/// The document's columns, to select and remove, and a button that adds a target.
class TargetChips : public QWidget {
public:
  explicit TargetChips(Document& document);
  void pickTarget();

private:
  void rebuild();
  QWidget* chipFor(const Column& column);

  Document& document;
  QHBoxLayout* chips = row({}, 5);
  QToolButton* add = toolButton("add", {}, "Add a target (Ctrl+T)");
  std::vector<std::pair<int, QString>> shown;
  std::map<int, QWidget*> chipOf;
};

} // namespace gs::ui
