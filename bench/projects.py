"""The public projects of the whole table, and how much of each is measured."""

from dataclasses import dataclass, field

BESIDE_PEERS = ("cold", "unchanged", "edit", "hook", "lsp", "same", "share")
WITHOUT_EDITOR = ("cold", "unchanged", "edit")


@dataclass
class Project:
    name: str  # on GitHub; its checkout is the folder OWNER+NAME
    pattern: str = "**/*.cu"
    flags: str = ""  # for every tool
    peer_flags: str = ""  # what only nvcc and clang must be told
    files: int | None = None  # compared, evenly spaced; None for all
    sample: int = 3  # edited one at a time
    edited: tuple[str, ...] = ()  # the names of files that are edited besides
    cold_target: float = 10
    rows: tuple[str, ...] = BESIDE_PEERS
    submodules: dict[str, str] = field(default_factory=dict)  # a folder to its project


# The samples are small enough for nvcc to compile them all in a quarter of an hour on two cores.
PROJECTS = [
    Project("NVIDIA/cuda-samples", flags="-I Common", sample=5, edited=("reduction_kernel.cu",)),
    Project("brucefan1983/GPUMD", "src/**/*.cu", sample=5),
    Project(
        "ggml-org/ggml",
        "src/ggml-cuda/*.cu",
        peer_flags="-std=c++17 --extended-lambda",
        sample=2,
        edited=("norm.cu", "convert.cu", "binbcast.cu"),
        cold_target=4,
    ),
    Project(
        "dmlc/xgboost",
        "src/**/*.cu",
        peer_flags="-std=c++17 --expt-extended-lambda --expt-relaxed-constexpr "
        "-DXGBOOST_USE_CUDA=1 -Iinclude -Idmlc-core/include",
        sample=2,
        cold_target=4,
        rows=WITHOUT_EDITOR,
        submodules={"dmlc-core": "dmlc/dmlc-core"},
    ),
    Project(
        "Dao-AILab/flash-attention",
        "hopper/instantiations/flash_fwd_hdim64_fp16_sm80.cu",  # it needs no PyTorch
        peer_flags="-std=c++17 --expt-extended-lambda --expt-relaxed-constexpr "
        "-Ihopper -Icsrc/cutlass/include",
        sample=1,
        cold_target=4,
        rows=WITHOUT_EDITOR,
        submodules={"csrc/cutlass": "NVIDIA/cutlass"},
    ),
    # Callers in other files make up most of the work in these two.
    Project("pjreddie/darknet", flags="-DGPU"),
    Project("kaldi-asr/kaldi", "src/**/*.cu", flags="-DHAVE_CUDA=1 -DKALDI_DOUBLEPRECISION=0"),
    Project("Celebrandil/CudaSift"),
    Project("siboehm/SGEMM_CUDA"),
    # Nothing was tuned on these.
    Project("yuhc/gpu-rodinia", "cuda/**/*.cu", sample=5),
    Project("vetter/shoc", "src/cuda/**/*.cu", sample=5),
    # These only show what the rules that run a kernel cost.
    Project("zjin-lcf/HeCBench", "src/*-cuda/*.cu", files=150, rows=("share",)),
    Project("karpathy/llm.c", rows=("share",)),
    Project("NVIDIA/apex", rows=("share",)),
    Project("open-mmlab/mmcv", rows=("share",)),
]
