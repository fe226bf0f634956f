/** A conversation, as data. It belongs to no page, and lasts until the site is reloaded. */

import type { ChatSlice, Message, PromptToken, Sampling, Token } from "../python/protocol";

/** `length` is the most tokens to write at one go. */
export type Choices = Sampling & { length: number };

/** What writes a reply: a model's name, and the file of its adapter or "". */
export interface Author {
  model: string;
  adapter: string;
}

/** One message of the learner's, and the reply so far. */
export class Turn {
  readonly tokens: Token[] = [];
  /** All that the model was given before this reply. It is empty until a slice has returned. */
  prompt: PromptToken[] = [];
  /** Null while there is more to write, as there is after Stop or an error. */
  end: ChatSlice["end"] = null;
  promptLength = 0;
  /** The most tokens that the prompt and the reply may have together. */
  context = 0;
  /** The tokens of the prompt that were computed for this turn. The others were in the cache. */
  read = 0;
  /** How many tokens the worker's KV cache held after the latest slice. */
  cached = 0;
  readSeconds = 0;
  writeSeconds = 0;
  /** How many of `tokens` came in slices that have returned, which `writeSeconds` covers. */
  timed = 0;
  /** Each course function that ran, and whether it was the learner's version. */
  used: Record<string, boolean> = {};
  readonly seed = Math.floor(Math.random() * 10_000);

  constructor(
    readonly message: string,
    /** The messages before this one, with the system prompt if the learner wrote one. */
    readonly history: Message[],
    public sampling: Choices,
    /** It also writes the rest, since the ids so far are in its vocabulary. */
    readonly author: Author,
  ) {}

  get text(): string {
    return this.tokens.map((token) => token.text).join("");
  }

  get ids(): number[] {
    return this.tokens.map((token) => token.id);
  }

  get hasReply(): boolean {
    return this.tokens.length > 0 || this.end === "stop";
  }

  addSlice(slice: ChatSlice): void {
    this.end = slice.end;
    this.prompt = slice.prompt ?? this.prompt;
    this.promptLength = slice.prompt_length;
    this.context = slice.context;
    this.cached = slice.cached;
    this.read += slice.read;
    this.readSeconds += slice.read_seconds;
    this.writeSeconds += slice.write_seconds;
    this.timed = this.tokens.length;
  }
}

export class Conversation {
  readonly turns: Turn[] = [];
  /** The text in the message field. It is undefined until a box has shown this conversation. */
  draft?: string;
  /** Whether the latest message got no reply, and went back into that field. */
  wasTakenBack = false;
  /** The passed exercises for which the learner chose the reference, with the code that failed. */
  readonly standIns = new Map<string, string | undefined>();

  get last(): Turn | undefined {
    return this.turns.at(-1);
  }

  /** With an empty `system`, the template puts in its own system prompt. */
  add(message: string, system: string, sampling: Choices, author: Author): Turn {
    const history: Message[] = this.turns.flatMap((turn) => [
      { role: "user", content: turn.message },
      // Another model may have another vocabulary, so it gets only the text.
      {
        role: "assistant",
        content: turn.text,
        ids: turn.author.model === author.model ? turn.ids : undefined,
      },
    ]);
    if (system.trim()) history.unshift({ role: "system", content: system });
    const turn = new Turn(message, history, sampling, author);
    this.turns.push(turn);
    return turn;
  }
}

const byBox = new Map<string, Conversation>();

export function conversationOf(box: string): Conversation {
  const conversation = byBox.get(box) ?? new Conversation();
  byBox.set(box, conversation);
  return conversation;
}
