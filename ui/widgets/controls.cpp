#include "widgets/controls.h"

#include "style/strings.h"

#include <QLineEdit>
#include <QPainter>
#include <QScrollArea>
#include <QStyle>

namespace gs::ui {
namespace {

template <typename Box>
Box* box(std::initializer_list<Part> parts, int spacing, QMargins margins) {
  auto* layout = new Box;
  layout->setSpacing(spacing);
  layout->setContentsMargins(margins);
  for (const Part& part : parts) {
    if (const auto* widget = std::get_if<QWidget*>(&part))
      layout->addWidget(*widget);
    else if (const auto* inner = std::get_if<QLayout*>(&part))
      layout->addLayout(*inner);
    else
      layout->addStretch(1);
  }
  return layout;
}

} // namespace

QHBoxLayout* row(std::initializer_list<Part> parts, int spacing, QMargins margins) {
  return box<QHBoxLayout>(parts, spacing, margins);
}

QVBoxLayout* stack(std::initializer_list<Part> parts, int spacing, QMargins margins) {
  return box<QVBoxLayout>(parts, spacing, margins);
}

QFrame* framed(const char* style, QLayout* layout) {
  auto* frame = new QFrame;
  frame->setObjectName(style);
  frame->setLayout(layout);
  return frame;
}

QFrame* bar(std::initializer_list<Part> parts) {
  QFrame* frame = framed("bar", row(parts, 5, {10, 0, 6, 0}));
  frame->setFixedHeight(36);
  return frame;
}

QWidget* scrolled(QLayout* layout) {
  auto* area = new QScrollArea;
  area->setWidgetResizable(true);
  area->setWidget(framed("scrolled", layout));
  return area;
}

void empty(QLayout* layout) {
  while (std::unique_ptr<QLayoutItem> item{layout->takeAt(0)})
    if (QWidget* widget = item->widget()) {
      // It may be the very button whose click has led here.
      widget->hide();
      widget->deleteLater();
    }
}

QLabel* label(const QString& text, const char* style) {
  auto* made = new QLabel(text);
  made->setObjectName(style);
  made->setTextFormat(Qt::PlainText);
  return made;
}

QLabel* paragraph(const QString& text, const char* style) {
  QLabel* made = label(text, style);
  made->setWordWrap(true);
  made->setMinimumWidth(1);
  made->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return made;
}

QToolButton* toolButton(const char* symbol, const QString& text, const QString& tip) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setToolTip(tooltip(tip));
  button->setAccessibleName(text.isEmpty() ? tip : text);
  button->setFocusPolicy(Qt::TabFocus);
  if (symbol)
    button->setIcon(icon(symbol));
  button->setToolButtonStyle(!symbol          ? Qt::ToolButtonTextOnly
                             : text.isEmpty() ? Qt::ToolButtonIconOnly
                                              : Qt::ToolButtonTextBesideIcon);
  return button;
}

QToolButton* toggleButton(const char* symbol, const QString& text, const QString& tip) {
  QToolButton* button = toolButton(symbol, text, tip);
  button->setCheckable(true);
  return button;
}

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style) {
  QToolButton* button = toolButton(nullptr, action->iconText(), {});
  button->setDefaultAction(action);
  button->setToolButtonStyle(style);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

QComboBox* comboBox(const QString& name, const QStringList& items) {
  auto* combo = new QComboBox;
  combo->setAccessibleName(name);
  combo->setItemDelegate(new QStyledItemDelegate(combo)); // the default ignores the style sheet
  combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  combo->setMaxVisibleItems(20);
  combo->view()->setIconSize({14, 14});
  combo->addItems(items);
  return combo;
}

QLineEdit* searchField(const QString& hint) {
  auto* field = new QLineEdit;
  field->setObjectName("search");
  field->setPlaceholderText(hint);
  field->setAccessibleName(hint);
  field->addAction(icon("search"), QLineEdit::LeadingPosition);
  return field;
}

void setFlag(QWidget* widget, const char* name, bool on) {
  if (widget->property(name).toBool() == on)
    return;
  widget->setProperty(name, on);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
  widget->update();
}

ElidedLabel::ElidedLabel(const char* style) {
  setObjectName(style);
  setTextFormat(Qt::PlainText);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  setMinimumWidth(1);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
  QPainter(this).drawText(rect(), alignment(),
                          fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

Notice::Notice() {
  QHBoxLayout* layout = row({message, buttons}, 10, {34, 7, 8, 7});
  layout->setStretch(0, 1);
  setLayout(layout);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  hide();
}

void Notice::tell(Badge newBadge, const QString& text, const std::vector<Reply>& replies) {
  constexpr int longest = 900;
  badge = newBadge;
  message->setText(text.size() > longest ? text.left(longest) + "…" : text);
  empty(buttons);
  for (const Reply& reply : replies) {
    auto* button = new QPushButton(QString(reply.text).replace('&', "&&"));
    connect(button, &QPushButton::clicked, this, [this, action = reply.action] {
      hide();
      if (action)
        action();
    });
    buttons->addWidget(button);
  }
  setVisible(!text.isEmpty());
  update();
}

void Notice::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(tint(badge.tone, 0.35));
  painter.setBrush(tint(badge.tone, 0.09));
  painter.drawRoundedRect(QRectF(contentsRect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  badge.icon().paint(&painter,
                     QRect(contentsRect().left() + 10, contentsRect().center().y() - 7, 16, 16));
}

} // namespace gs::ui
