/** A graph in words: its text equivalent, and what pointing at an edge says. */

import { angleOf } from "./dial";
import type { Dial, Edge, Graph, GraphNode } from "./graph";

export const oneLine = (label: string) => label.replaceAll("\n", " ");

export function describeEdge(
  edge: Edge,
  from: GraphNode,
  to: GraphNode,
  backward: boolean,
): string {
  const [source, target] = [oneLine(from.label), oneLine(to.label)];
  const label = edge.label ? `, ${edge.label}` : "";
  const carried = backward ? `the gradient from ${source}` : source;
  return edge.residual
    ? `Residual connection${label}: it carries ${carried} around the sublayer, unchanged, to ${target}.`
    : `From ${source} to ${target}${label}.`;
}

function describeDial({ dashed, solid }: Dial): string {
  const degrees = ((angleOf(solid) - angleOf(dashed)) * 180) / Math.PI;
  return `${Math.round(degrees + 360) % 360}°`;
}

export function describeGraph({ nodes, edges, groups }: Graph): string[] {
  const step = (id: string) => nodes.findIndex((node) => node.id === id);
  return nodes.map((node) => {
    const inputs = edges
      .filter((edge) => edge.target === node.id)
      .map((edge) => {
        const source = `${oneLine(nodes[step(edge.source)]?.label ?? "")} (step ${step(edge.source) + 1})`;
        return `${source}${edge.residual ? " by a residual connection" : ""}${edge.label && `, ${edge.label}`}`;
      });
    const group = groups.find((each) => each.nodes.includes(node.id));
    const squares = node.grid?.dials?.map((row) => row.map(describeDial)) ?? node.grid?.texts;
    const rows = squares?.map(
      (row, i) => `${node.grid?.row_labels?.[i] ?? `row ${i}`}: ${row.join(" ")}`,
    );
    return [
      `${oneLine(node.label)}${group ? ` (in ${group.label})` : ""}.`,
      inputs.length ? `Takes ${inputs.join("; and ")}.` : "",
      node.about,
      rows ? `${rows.join("; ")}.` : "",
    ]
      .filter(Boolean)
      .join(" ");
  });
}
