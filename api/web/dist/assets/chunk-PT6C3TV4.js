function o(t,c){let e=URL.createObjectURL(c);Object.assign(document.createElement("a"),{href:e,download:t}).click(),URL.revokeObjectURL(e)}export{o as a};
