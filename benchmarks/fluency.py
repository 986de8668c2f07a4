"""distilgpt2 as a judge of sentences. Nothing outside the benchmarks uses it."""

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "distilbert/distilgpt2"
BATCH = 25
# The judge spends two easy tokens on a curly mark, which would flatter whoever uses them.
PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "—": "--", "_": ""})


class FluencyJudge:
    def __init__(self):
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._tokenizer.pad_token = self._tokenizer.eos_token
        self._model = AutoModelForCausalLM.from_pretrained(MODEL).eval()

    @torch.inference_mode()
    def loss(self, sentences):
        """The mean over sentences of the loss per token, in nats."""
        texts = sorted((self._tokenizer.bos_token + s.translate(PLAIN) for s in sentences), key=len)
        losses = []
        for start in range(0, len(texts), BATCH):
            batch = self._tokenizer(texts[start : start + BATCH], return_tensors="pt", padding=True)
            logits = self._model(**batch, use_cache=False).logits[:, :-1]
            targets, real = batch.input_ids[:, 1:], batch.attention_mask[:, 1:]
            surprise = logits.logsumexp(-1) - logits.gather(-1, targets[..., None])[..., 0]
            losses.append((surprise * real).sum(1) / real.sum(1))
        return torch.cat(losses).mean().item()
