// The part of the vendored library that our scripts use.
declare const Idiomorph: {
  morph(
    target: Element,
    content: Node | Node[],
    options: {
      morphStyle: "innerHTML" | "outerHTML";
      callbacks: {
        beforeAttributeUpdated(name: string, element: Element): boolean;
        beforeNodeMorphed(old: Node, fresh: Node): boolean;
      };
    },
  ): void;
};
