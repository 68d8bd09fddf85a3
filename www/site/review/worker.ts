import { expose } from 'comlink';
import { Library } from './library.js';

expose(new Library());
