// Package protocol holds what crosses the wire between satisfactory and its callers: the JSON types of the HTTP API,
// its error codes and the webhook signature. It imports only the standard library.
package protocol
