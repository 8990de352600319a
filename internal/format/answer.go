package format

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"satisfactory/protocol"
)

// Answer writes one of the API's objects as a line of JSON. A result's ModelOutput, which may be most of a hundred
// megabytes and is JSON already, is put in as it is.
func Answer[T any](value T) ([]byte, error) {
	result, ok := any(value).(protocol.Result)
	if !ok || len(result.ModelOutput) == 0 {
		return line(value)
	}
	// Inside a string, the quotes would be escaped.
	const field, placeholder = `"modelOutput":`, "0"
	output := result.ModelOutput
	result.ModelOutput = []byte(placeholder)
	frame, err := line(result)
	before, after, _ := bytes.Cut(frame, []byte(field+placeholder))
	return slices.Concat(before, []byte(field), output, after), err
}

// ReadAnswer reads a result, and leaves its ModelOutput for ReadInput to check.
func ReadAnswer(text []byte) (result protocol.Result, err error) {
	output := gjson.GetBytes(text, "modelOutput")
	if !output.IsObject() {
		err = json.Unmarshal(text, &result)
		return result, err
	}
	end := output.Index + len(output.Raw)
	err = json.Unmarshal(slices.Concat(text[:output.Index], []byte("0"), text[end:]), &result)
	result.ModelOutput = text[output.Index:end:end]
	return result, err
}

func line[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}
