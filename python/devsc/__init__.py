"""Compiles DEVS models, runs experiments on them, and steps them."""
from ._errors import CompileError, Fault, ModelWarning
from ._model import Model, compile
from ._simulation import Output, Simulation, Time

__all__ = ["CompileError", "Fault", "Model", "ModelWarning", "Output", "Simulation", "Time", "compile"]
