// What the Yew app calls in JavaScript. web/app/bridge.rs declares the same names.

export { Editor } from "./editor";
export { exportPicture } from "./picture";
export { assetUrl, copy, download, fetchAsset, keepOffline } from "./browser";
export { compilerBytes, compilerScript, isCompilerKept, isCompilerMissing } from "./compiler";
export { deleteDraft, listDrafts, loadDraft, renameDraft, saveDraft } from "./drafts";
