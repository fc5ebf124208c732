"""Linear layers in 8-bit integers, run by ONNX Runtime.

Each row of activations has a scale of its own, and integer sums are exact, so a row's result does
not depend on the rest of its batch.
"""

import itertools
import os
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from graphparse.encoders.quantisation import quantise

_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = {"BiasGelu", "MatMulIntegerToFloat"}
_LAST_AXIS = np.array([-1])
_TINY = 1e-4
_MIDDLE, _GELU_ZERO = 128, 16
"""The byte that stands for 0, in general and after GELU, which goes no lower than -`_GELU_DIP`."""
_GELU_DIP = 0.17


class Program:
    """An ONNX graph from the floats named `INPUT` to one output, built an operator at a time."""

    INPUT = "input"

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._zeros: dict[int, str] = {}
        self._names = map(str, itertools.count())

    def apply(self, operator: str, *inputs: Any, **attributes: Any) -> Any:
        """The name of the result, or a list of `num_outputs`. An input is a name or a constant."""
        outputs = [next(self._names) for _ in range(attributes.get("num_outputs", 1))]
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else None
        self._nodes.append(helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs if len(outputs) > 1 else outputs[0]

    def product(self, inputs: str, weight: Tensor, spread: Tensor | None = None) -> Any:
        """The matrix `inputs @ weight.T`, in integers.

        `spread` is the usual size of each column of `inputs`.

        A few columns of a transformer are far larger than the rest, and would use up the range.
        So the two factors are balanced first, as in SmoothQuant (Xiao et al. 2023).
        """
        if spread is not None:
            balance = ((spread + _TINY) / (weight.square().mean(0).sqrt() + _TINY)).sqrt()
            inputs, weight = self.apply("Mul", inputs, 1 / balance), weight * balance
        peaks = self.apply("ReduceMax", self.apply("Abs", inputs), _LAST_AXIS)
        return self._scaled_product(inputs, weight, peaks, _MIDDLE)

    def product_after_gelu(self, inputs: str, weight: Tensor) -> Any:
        """`product` for inputs that are hardly ever negative, with nearly twice the resolution."""
        least = np.float32(_GELU_DIP * (255 - _GELU_ZERO) / _GELU_ZERO)
        peaks = self.apply("Max", self.apply("ReduceMax", inputs, _LAST_AXIS), least)
        return self._scaled_product(inputs, weight, peaks, _GELU_ZERO)

    def _scaled_product(self, inputs: str, weight: Tensor, peaks: str, zero: int) -> Any:
        integers, scales = quantise(weight)
        matrix, matrix_zero = integers.T.contiguous().numpy(), np.zeros((), np.int8)
        if _signed_sums_saturate():
            matrix, matrix_zero = matrix.view(np.uint8) ^ _MIDDLE, np.array(_MIDDLE, np.uint8)
        row_zero = np.uint8(zero)
        steps = self.apply("Mul", peaks, np.float32(1 / (255 - zero)))
        each = self.apply("Squeeze", steps, _LAST_AXIS)
        if zero not in self._zeros:  # All products have the same number of rows.
            self._zeros[zero] = self.apply("Expand", row_zero, self.apply("Shape", each))
        rows = self.apply("QuantizeLinear", inputs, each, self._zeros[zero], axis=0)
        factors = rows, matrix, np.float32(1), scales.ravel(), row_zero, matrix_zero
        return self.apply("Mul", self.apply("MatMulIntegerToFloat", *factors), steps)

    def compile(self) -> "Compiled":
        """The program whose output is the last result."""
        names = self.INPUT, self._nodes[-1].output[0]
        inputs, outputs = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in names
        ]
        graph = helper.make_graph(self._nodes, "graphparse", inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid("", 23), helper.make_opsetid(_CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=11)
        return Compiled(model.SerializeToString())

    def _constant(self, value: Any) -> str:
        name: str = next(self._names)
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


class Compiled:
    """Runs in the caller's thread without the interpreter's lock, for many callers at once."""

    def __init__(self, model: bytes) -> None:
        # Unless this is set before it is imported, ONNX Runtime reports its use to Microsoft.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # In case the program has imported it already.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Its fusions are slower than the parts here, and one of them scales a whole batch at once.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # It would keep a plan for each shape that it meets.
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: NDArray[np.float32]) -> Tensor:
        return torch.from_numpy(self._session.run(None, {Program.INPUT: inputs})[0])


class Int8Linear(nn.Module):
    """A linear layer for inference on a CPU."""

    def __init__(self, linear: nn.Linear, spread: Tensor | None) -> None:
        super().__init__()
        program = Program()
        outputs = program.product(program.INPUT, linear.weight.detach(), spread)
        if linear.bias is not None:
            program.apply("Add", outputs, linear.bias.detach())
        self._run = program.compile()

    def forward(self, inputs: Tensor) -> Tensor:
        return self._run(inputs.numpy())


def _signed_sums_saturate() -> bool:
    """Without VNNI, x86 adds products with signed bytes in 16 bits. Unsigned ones are exact."""
    offer = torch.cpu.get_capabilities()
    has_vnni = offer.get("avx512_vnni") or (offer.get("avx_vnni") and not offer.get("avx512_f"))
    return not has_vnni
