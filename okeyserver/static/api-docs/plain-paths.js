// A Swagger UI plugin that takes the link out of each route's button, where a screen reader cannot use it.
// Opening a route still puts it in the address.

const { presets } = /** @type {any} */ (globalThis).SwaggerUIBundle;

/** @type {(Path: unknown, system: any) => (props: any) => unknown} */
const OperationSummaryPath = (Path, system) => (props) => {
  const operationProps = props.operationProps.set("isDeepLinkingEnabled", false);
  return system.React.createElement(Path, { ...props, operationProps });
};

presets.apis = [presets.apis, () => ({ wrapComponents: { OperationSummaryPath } })];
