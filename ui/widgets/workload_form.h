#pragma once

#include "driver/program.h"
#include "widgets/controls.h"

#include <QLineEdit>

namespace gs::ui {

/// A few fields that describe one GEMM or convolution.
class WorkloadForm : public QFrame {
public:
  enum class Kind { Gemm, Convolution };

  explicit WorkloadForm(Kind kind);

  /// Nothing if the fields make no sense, in which case the form says why.
  std::optional<Source> source();
  /// The CLI's options for the same source, where it has them.
  QStringList options() const;

  std::function<void()> changed;

private:
  QLayout* field(const QString& name, const QString& value);
  QLayout* choice(const QString& name, const QStringList& values, const QString& value = {});
  std::string text(const QString& name) const;
  int64_t number(const QString& name) const;
  std::string gemmSizes() const;
  std::string gemmTypes() const;
  ConvSpec convolution() const;

  Kind kind;
  std::map<QString, std::function<QString()>> values;
  Notice* problem = new Notice;
};

} // namespace gs::ui
