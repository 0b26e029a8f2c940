// The little that the dashboard uses of Chart.js, which django-unfold puts on every page.
declare class Chart {
  constructor(canvas: HTMLCanvasElement, settings: { type: string; data: object; options: object });
  static defaults: { font: { family: string } };
  static getChart(canvas: HTMLCanvasElement): Chart | undefined;
  update(): void;
}
