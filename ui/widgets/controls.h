#pragma once

#include "models/entry.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace gs::ui {

/// A widget, a layout, or nullptr for a stretch.
using Part = std::variant<QWidget*, QLayout*, std::nullptr_t>;

QHBoxLayout* row(std::initializer_list<Part> parts, int spacing = 6, QMargins margins = {});
QVBoxLayout* stack(std::initializer_list<Part> parts, int spacing = 0, QMargins margins = {});
/// `style` is an object name of resources/window.qss.
QFrame* framed(const char* style, QLayout* layout);
/// The strip of controls at the top of a panel.
QFrame* bar(std::initializer_list<Part> parts);
QWidget* scrolled(QLayout* layout);
/// Deletes the widgets in it.
void empty(QLayout* layout);

/// These show text as it is, never as HTML.
QLabel* label(const QString& text = {}, const char* style = "");
QLabel* paragraph(const QString& text = {}, const char* style = "");

QToolButton* toolButton(const char* symbol, const QString& text, const QString& tip);
QToolButton* toggleButton(const char* symbol, const QString& text, const QString& tip);
QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style);
QComboBox* comboBox(const QString& name, const QStringList& items = {});
QLineEdit* searchField(const QString& hint);

/// Sets a property that the style sheet looks at.
void setFlag(QWidget* widget, const char* name, bool on);

/// One line that gives way when there is no room.
class ElidedLabel : public QLabel {
public:
  explicit ElidedLabel(const char* style = "caption");

protected:
  void paintEvent(QPaintEvent* event) override;
};

/// A message on a tinted ground, with buttons that answer it.
class Notice : public QWidget {
public:
  struct Reply {
    QString text;
    std::function<void()> action;
  };

  Notice();
  void tell(Badge badge, const QString& message, const std::vector<Reply>& replies = {});
  QString text() const { return message->text(); }

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  Badge badge;
  QLabel* message = paragraph();
  QHBoxLayout* buttons = row({});
};

} // namespace gs::ui
