// Times LLVM's parser, CloneModule and printer inside one process, so that loading LLVM does not
// count against it. Prints the best of three rounds for each, in milliseconds, and the peak memory.

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSummaryIndex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <algorithm>
#include <chrono>
#include <sys/resource.h>

template <class Work> static auto timed(double &best, Work work) {
  auto start = std::chrono::steady_clock::now();
  auto result = work();
  std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  best = std::min(best, took.count());
  return result;
}

int main(int, char **arguments) {
  double parse = 1e9, clone = 1e9, print = 1e9;
  for (int round = 0; round < 3; ++round) {
    llvm::LLVMContext context;
    llvm::SMDiagnostic error;
    // The usual entry point also runs the verifier.
    auto module = timed(parse, [&] {
      auto ownLayout = [](llvm::StringRef, llvm::StringRef) { return std::nullopt; };
      return llvm::parseAssemblyFileWithIndexNoUpgradeDebugInfo(arguments[1], error, context,
                                                                nullptr, ownLayout)
          .Mod;
    });
    if (!module) {
      error.print(arguments[0], llvm::errs());
      return 1;
    }
    auto copy = timed(clone, [&] { return llvm::CloneModule(*module); });
    timed(print, [&] {
      llvm::raw_null_ostream nowhere;
      nowhere.SetBufferSize(1 << 16);
      copy->print(nowhere, nullptr);
      return 0;
    });
  }
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  llvm::outs() << parse << ' ' << clone << ' ' << print << ' ' << usage.ru_maxrss << '\n';
}
