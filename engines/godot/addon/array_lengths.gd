@tool
extends RefCounted
## Writes the lengths of a shader's arrays into its SPIR-V.
##
## Godot rounds each buffer up to the GPU's alignment and binds the whole of it, so `arrayLength`
## would be too great. The numbers here are those of the SPIR-V 1.3 specification.

const HEADER_WORDS := 5
## Where the header says how many ids there are.
const BOUND_WORD := 3
const OP_TYPE_STRUCT := 30
const OP_TYPE_POINTER := 32
const OP_CONSTANT := 43
const OP_FUNCTION := 54
const OP_VARIABLE := 59
const OP_ARRAY_LENGTH := 68
const OP_DECORATE := 71
const OP_MEMBER_DECORATE := 72
const OP_COPY_OBJECT := 83
const ARRAY_STRIDE := 6
const BINDING := 33
const OFFSET := 35
## An instruction's first word is its count of words above its opcode.
const ARRAY_LENGTH_WORDS := 5
const ARRAY_LENGTH := ARRAY_LENGTH_WORDS << 16 | OP_ARRAY_LENGTH

var _words: PackedInt32Array
## Where the first function begins.
var _code_at := HEADER_WORDS
## By id: a variable's binding, an array's stride, and the offset of a struct's last member.
var _bindings: Dictionary[int, int] = {}
var _strides: Dictionary[int, int] = {}
var _offsets: Dictionary[int, int] = {}
## By id: a variable's type, what a pointer points to, or the type of a struct's last member.
var _inner: Dictionary[int, int] = {}


func _init(spirv: PackedByteArray) -> void:
	_words = spirv.to_int32_array()
	if ARRAY_LENGTH not in _words:
		return
	while _words[_code_at] & 0xFFFF != OP_FUNCTION:
		var end := _code_at + (_words[_code_at] >> 16)
		_note(_words[_code_at] & 0xFFFF, _code_at, end)
		_code_at = end


## The SPIR-V for buffers of these sizes in bytes, by their bindings. Other buffers are left as they
## are.
func for_buffers(sizes: Dictionary[int, int]) -> PackedByteArray:
	var front := _words.slice(0, _code_at)
	var code := PackedInt32Array()
	var copied := _code_at
	var at := _words.find(ARRAY_LENGTH, _code_at)
	while at >= 0:
		var type := _words[at + 1]
		var variable := _words[at + 3]
		if sizes.has(_bindings.get(variable, -1)):
			var block := _inner[_inner[variable]]
			var length := (sizes[_bindings[variable]] - _offsets[block]) / _strides[_inner[block]]
			var constant := front[BOUND_WORD]
			front[BOUND_WORD] += 2
			front.append_array([4 << 16 | OP_CONSTANT, type, constant, length])
			code.append_array(_words.slice(copied, at))
			# The instruction stays, unused, since it keeps Godot's optimiser away from the shader.
			code.append_array([ARRAY_LENGTH, type, constant + 1, variable, _words[at + 4]])
			code.append_array([4 << 16 | OP_COPY_OBJECT, type, _words[at + 2], constant])
			copied = at + ARRAY_LENGTH_WORDS
		at = _words.find(ARRAY_LENGTH, at + 1)
	return (front + code + _words.slice(copied)).to_byte_array()


func _note(opcode: int, at: int, end: int) -> void:
	match opcode:
		OP_DECORATE when _words[at + 2] == BINDING:
			_bindings[_words[at + 1]] = _words[at + 3]
		OP_DECORATE when _words[at + 2] == ARRAY_STRIDE:
			_strides[_words[at + 1]] = _words[at + 3]
		OP_MEMBER_DECORATE when _words[at + 3] == OFFSET:
			_offsets[_words[at + 1]] = maxi(_offsets.get(_words[at + 1], 0), _words[at + 4])
		OP_TYPE_STRUCT, OP_TYPE_POINTER:
			_inner[_words[at + 1]] = _words[end - 1]
		OP_VARIABLE:
			_inner[_words[at + 2]] = _words[at + 1]
