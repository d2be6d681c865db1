/** Typed events, with any number of listeners for each. */

type Listener<Value> = (value: Value) => void;

export type Emit<Events> = (
  ...event: { [Name in keyof Events]-?: [name: Name, value: Events[Name]] }[keyof Events]
) => void;

export class Emitter<Events> {
  private readonly listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};

  /** Returns a function that takes the listener off again. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    this.listeners[name] = [...(this.listeners[name] ?? []), listener];
    return () => {
      this.listeners[name] = this.listeners[name]?.filter((other) => other !== listener);
    };
  }

  /** The next value of an event. */
  next<Name extends keyof Events>(name: Name): Promise<Events[Name]> {
    return new Promise((resolve) => {
      const off = this.on(name, (value) => {
        off();
        resolve(value);
      });
    });
  }

  /** A listener's exception is thrown again later, so that it leaves no message half applied. */
  protected readonly emit = <Name extends keyof Events>(name: Name, value: Events[Name]): void => {
    for (const listener of this.listeners[name] ?? []) {
      try {
        listener(value);
      } catch (error) {
        setTimeout(() => {
          throw error;
        });
      }
    }
  };
}
